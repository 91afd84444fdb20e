import { CHANNELS, LIKELIHOOD } from '../../engines/forest/field';
import type { ForestPlan } from '../../engines/forest/plan';
import { CONTEXT_BLOCKS, contextLayer, type Scene } from '../../engines/forest/scene';
import { blockOffsets } from '../../engines/forest/tree';
import { range } from '../../collections';
import type { Random } from '../synthetic/random';

/** The image layer's constant byte, as a block. */
const NO_BLOCK = [0, 3, 0, 0, 0];
const WIDEST_THRESHOLD = 170;
const MOST_VALUE = 255;

/** The channels that a forest with this weight predicts, and so may read as context. */
function contextChannels({ regressionWeight }: ForestPlan): number[] {
  const [displacement, likelihood] = [range(0, LIKELIHOOD), [LIKELIHOOD, LIKELIHOOD]];
  return [...(regressionWeight > 0 ? displacement : []), ...(regressionWeight < 1 ? likelihood : [])];
}

/** Random one- and two-block features (Gao 2016, Eq. 3), half of them on the context of `fields` fields if any. */
export function randomFeatures(plan: ForestPlan, patchRadius: number, fields: number, random: Random): Int8Array {
  const pick = <T>(items: readonly T[]): T => items[Math.floor(random(0, items.length))];
  const features = range(0, plan.featuresPerTree).flatMap(() => {
    const isContext = fields > 0 && random(0, 1) < 0.5;
    const [field, channel] = [Math.floor(random(0, fields)), pick(contextChannels(plan))];
    const block = (): number[] => {
      // Most of a patch's volume lies near its faces, yet what is near the centre says most.
      const radius = patchRadius * random(0, 1) ** (isContext ? 2 : 1.3);
      const centre = range(0, 3).map(() => Math.round(random(-radius, radius)));
      const size = Math.floor(random(0, CONTEXT_BLOCKS.length));
      return [...(isContext ? [contextLayer(field, size), channel] : [0, pick(plan.imageBlocks) >> 1]), ...centre];
    };
    return [...block(), ...(random(0, 1) < 0.5 ? NO_BLOCK : block())];
  });
  return Int8Array.from(features);
}

/** Rising, and closest around 0, which is soft tissue, no difference or no displacement. */
export function candidateThresholds(count: number): Int16Array {
  return new Int16Array(count).map((_, i) => {
    const fromMiddle = i - (count >> 1);
    return fromMiddle + Math.max(WIDEST_THRESHOLD - count / 2, 0) * ((2 * fromMiddle) / count) ** 3;
  });
}

const CHUNK = 512;

/** Writes a row for each voxel: for each feature, how many thresholds its value is above. */
export function tabulate(
  { grid, maps }: Scene,
  voxels: Int32Array,
  features: Int8Array,
  thresholds: Int16Array,
  rows: Uint8Array,
): void {
  const offsets = blockOffsets(features, grid);
  const width = offsets.length / 2;
  const bins = new Uint8Array(2 * MOST_VALUE + 1);
  thresholds.forEach((threshold, i) => bins.fill(i + 1, MOST_VALUE + threshold + 1));
  for (let first = 0; first < voxels.length; first += CHUNK) {
    const end = Math.min(first + CHUNK, voxels.length);
    for (let feature = 0; feature < width; feature++) {
      const [added, subtracted] = [offsets[2 * feature], offsets[2 * feature + 1]];
      for (let i = first; i < end; i++) {
        const at = CHANNELS * voxels[i];
        rows[i * width + feature] = bins[MOST_VALUE + maps[at + added] - maps[at + subtracted]];
      }
    }
  }
}
