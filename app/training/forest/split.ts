import { CHANNELS, LIKELIHOOD } from '../../engines/forest/field';
import type { ForestPlan } from '../../engines/forest/plan';

/** As a target's first byte, which no displacement has: this organ's label says nothing here. */
export const UNKNOWN = 0;

export interface SampleTable {
  /** A row for each sample, with each feature's bin. */
  readonly bins: Uint8Array;
  /** For each sample, a voxel of each organ's true field. At most one organ has a likelihood. */
  readonly targets: Uint8Array;
  readonly organs: number;
}

export interface Split {
  readonly feature: number;
  /** The highest bin that goes left. */
  readonly bin: number;
}

export type SplitSettings = Pick<
  ForestPlan,
  'featuresPerTree' | 'featuresPerNode' | 'thresholds' | 'leastLeaf' | 'regressionWeight'
>;

/** Features whose histograms are filled together: enough to use a row's cache line, few enough to stay in the cache. */
const FEATURES_AT_ONCE = 32;

/** Finds the feature and threshold with the greatest multi-task gain (Gao 2016, Eq. 2). */
export class SplitFinder {
  /** Numbers in a sum over samples: their count, then for each organ the displacement and the count inside. */
  private readonly width: number;
  private readonly histograms: Int32Array;
  private readonly centred: Int16Array;
  private readonly total: Int32Array;
  private readonly left: Int32Array;
  private readonly nLogN: Float64Array;
  private varianceWeight = 0;
  private entropyWeight = 0;
  private bestScore = 0;
  private best?: Split;

  /** `rows` and `mean` are the root's, whose variance and entropy normalise the two gains. */
  constructor(
    private readonly table: SampleTable,
    private readonly settings: SplitSettings,
    rows: Int32Array,
    mean: Uint8Array,
  ) {
    this.width = 1 + CHANNELS * table.organs;
    this.histograms = new Int32Array(FEATURES_AT_ONCE * (settings.thresholds + 1) * this.width);
    this.centred = new Int16Array(rows.length * CHANNELS * table.organs);
    this.total = new Int32Array(this.width);
    this.left = new Int32Array(this.width);
    this.nLogN = new Float64Array(rows.length + 1).map((_, n) => n * Math.log(n || 1));
    const squares = this.gather(rows, mean);
    this.varianceWeight = settings.regressionWeight / Math.max(squares, 1);
    this.entropyWeight = (1 - settings.regressionWeight) / Math.max(this.entropyOfAll(), 1);
  }

  /** Centres the targets on the node's mean, where an unknown one adds nothing. Gives their sum of squares. */
  private gather(rows: Int32Array, mean: Uint8Array): number {
    const { centred, total } = this;
    const { targets } = this.table;
    let squares = 0;
    total.fill(0)[0] = rows.length;
    for (let r = 0, at = 0; r < rows.length; r++) {
      for (let c = 0, from = rows[r] * mean.length; c < mean.length; c++, at++) {
        const isLabel = c % CHANNELS === LIKELIHOOD;
        const isKnown = targets[from + c - (c % CHANNELS)] !== UNKNOWN;
        centred[at] = isLabel ? targets[from + c] >> 7 : isKnown ? targets[from + c] - mean[c] : 0;
        total[1 + c] += centred[at];
        if (!isLabel) squares += centred[at] ** 2;
      }
    }
    return squares;
  }

  /** The entropy of the node's classes, times its count. */
  private entropyOfAll(): number {
    const { total, nLogN } = this;
    let [entropy, background] = [nLogN[total[0]], total[0]];
    for (let c = CHANNELS; c < this.width; c += CHANNELS) {
      entropy -= nLogN[total[c]];
      background -= total[c];
    }
    return entropy - nLogN[background];
  }

  private fillHistograms(rows: Int32Array, first: number, count: number): void {
    const { histograms, centred, width } = this;
    const { bins, organs } = this.table;
    const step = (this.settings.thresholds + 1) * width;
    const rowLength = this.settings.featuresPerTree;
    for (let r = 0, at = 0; r < rows.length; r++) {
      const from = rows[r] * rowLength + first;
      for (let organ = 0; organ < organs; organ++, at += CHANNELS) {
        const x = centred[at];
        const y = centred[at + 1];
        const z = centred[at + 2];
        const inside = centred[at + LIKELIHOOD];
        const one = organ === 0 ? 1 : 0;
        const skip = 1 + CHANNELS * organ;
        for (let f = 0, start = 0; f < count; f++, start = (start + step) | 0) {
          const cell = (start + Math.imul(bins[from + f], width)) | 0;
          const own = (cell + skip) | 0;
          histograms[cell] += one;
          histograms[own] += x;
          histograms[(own + 1) | 0] += y;
          histograms[(own + 2) | 0] += z;
          histograms[(own + 3) | 0] += inside;
        }
      }
    }
  }

  /** Eq. 2 for the split that `left` sums, times the count and without the terms that all splits share. */
  private score(): number {
    const { left, total, nLogN, width } = this;
    const nLeft = left[0];
    const nRight = total[0] - nLeft;
    let squaresLeft = 0;
    let squaresRight = 0;
    let entropy = nLogN[nLeft] + nLogN[nRight];
    let restLeft = nLeft;
    let restRight = nRight;
    for (let c = 1; c < width; c += CHANNELS) {
      squaresLeft += left[c] ** 2 + left[c + 1] ** 2 + left[c + 2] ** 2;
      squaresRight += (total[c] - left[c]) ** 2 + (total[c + 1] - left[c + 1]) ** 2 + (total[c + 2] - left[c + 2]) ** 2;
      const inside = left[c + LIKELIHOOD];
      entropy -= nLogN[inside] + nLogN[total[c + LIKELIHOOD] - inside];
      restLeft -= inside;
      restRight -= total[c + LIKELIHOOD] - inside;
    }
    entropy -= nLogN[restLeft] + nLogN[restRight];
    return this.varianceWeight * (squaresLeft / nLeft + squaresRight / nRight) - this.entropyWeight * entropy;
  }

  /** Tries each threshold of one histogram, and empties it. */
  private sweep(histogram: number, feature: number): void {
    const { histograms, left, width } = this;
    const { thresholds, leastLeaf } = this.settings;
    const mostLeft = this.total[0] - leastLeaf;
    for (let c = 0; c < width; c++) left[c] = 0;
    for (let bin = 0, cell = histogram * (thresholds + 1) * width; left[0] < this.total[0]; bin++, cell += width) {
      if (histograms[cell] === 0) continue;
      for (let c = 0; c < width; c++) {
        left[c] += histograms[cell + c];
        histograms[cell + c] = 0;
      }
      if (left[0] < leastLeaf || left[0] > mostLeft) continue;
      const score = this.score();
      if (score <= this.bestScore) continue;
      this.bestScore = score;
      this.best = { feature, bin };
    }
  }

  /** Tries `featuresPerNode` features from `first` on. Gives nothing where no split gains. */
  find(rows: Int32Array, mean: Uint8Array, first: number): Split | undefined {
    const { total } = this;
    this.gather(rows, mean);
    const squares = total.reduce((all, value, c) => (c % CHANNELS === 0 ? all : all + value ** 2), 0);
    this.bestScore = (this.varianceWeight * squares) / rows.length - this.entropyWeight * this.entropyOfAll() + 1e-12;
    this.best = undefined;
    for (let start = first, end = first + this.settings.featuresPerNode; start < end; start += FEATURES_AT_ONCE) {
      const count = Math.min(FEATURES_AT_ONCE, end - start);
      this.fillHistograms(rows, start, count);
      for (let f = 0; f < count; f++) this.sweep(f, start + f);
    }
    return this.best;
  }
}
