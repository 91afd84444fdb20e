import { sum } from '../../collections';
import { CHANNELS, LIKELIHOOD, MIDDLE } from '../../engines/forest/field';
import type { ForestPlan } from '../../engines/forest/plan';
import type { Scene } from '../../engines/forest/scene';
import { LEAF, type Tree } from '../../engines/forest/tree';
import { seededRandom, type Random } from '../synthetic/random';
import { candidateThresholds, randomFeatures, tabulate } from './features';
import { SplitFinder, UNKNOWN, type SampleTable, type Split } from './split';

/** A scene, with the voxels that may be drawn from it and their targets. */
export interface Lesson {
  readonly scene: Scene;
  readonly voxels: Int32Array;
  readonly targets: Uint8Array;
}

/** `count` of the rows, evenly spread. */
function thinned(rows: Int32Array, count: number): Int32Array {
  return rows.length <= count ? rows : new Int32Array(count).map((_, i) => rows[Math.floor((i * rows.length) / count)]);
}

/** The mean of each organ's known targets, or the parent's where it has none. */
function meanOf({ targets }: SampleTable, rows: Int32Array, parent: Uint8Array): Uint8Array {
  const mean = parent.slice();
  const sums = new Float64Array(CHANNELS);
  for (let organ = 0; organ < mean.length; organ += CHANNELS) {
    let known = 0;
    sums.fill(0);
    for (const row of rows) {
      const at = row * mean.length + organ;
      if (targets[at] === UNKNOWN) continue;
      for (let c = 0; c < CHANNELS; c++) sums[c] += targets[at + c];
      known++;
    }
    for (let c = 0; c < CHANNELS && known > 0; c++) mean[organ + c] = sums[c] / known + 0.5;
  }
  return mean;
}

/** Moves the rows that go left to the front, in their order, and gives their count. */
function partition(bins: Uint8Array, rowLength: number, rows: Int32Array, split: Split, spare: Int32Array): number {
  let [left, right] = [0, 0];
  for (const row of rows) {
    if (bins[row * rowLength + split.feature] <= split.bin) rows[left++] = row;
    else spare[right++] = row;
  }
  rows.set(spare.subarray(0, right), left);
  return left;
}

function growFromTable(table: SampleTable, plan: ForestPlan, random: Random): Omit<Tree, 'features'> {
  const width = CHANNELS * table.organs;
  const all = new Int32Array(table.targets.length / width).map((_, row) => row);
  const spare = new Int32Array(all.length);
  const nothing = new Uint8Array(width).map((_, c) => (c % CHANNELS === LIKELIHOOD ? 0 : MIDDLE));
  const finder = new SplitFinder(table, plan, thinned(all, plan.samplesPerSplit), meanOf(table, all, nothing));
  const thresholds = candidateThresholds(plan.thresholds);
  const [nodes, leaves]: number[][] = [[], []];

  function grow(rows: Int32Array, depth: number, parent: Uint8Array): void {
    const mean = meanOf(table, rows, parent);
    // The features are in random order, so a run of them is a random subset, and lies together in each row.
    const first = Math.floor(random(0, plan.featuresPerTree - plan.featuresPerNode + 1));
    const canSplit = depth < plan.mostDepth && rows.length >= 2 * plan.leastLeaf;
    const split = canSplit && finder.find(thinned(rows, plan.samplesPerSplit), mean, first);
    if (!split) {
      nodes.push(LEAF);
      leaves.push(...mean);
      return;
    }
    nodes.push(split.feature, thresholds[split.bin]);
    const left = partition(table.bins, plan.featuresPerTree, rows, split, spare);
    grow(rows.subarray(0, left), depth + 1, mean);
    grow(rows.subarray(left), depth + 1, mean);
  }

  grow(all, 0, nothing);
  return { nodes: Int16Array.from(nodes), leaves: Uint8Array.from(leaves) };
}

/** One tree of a multi-task forest, on its own random features and its own draw of the lessons' voxels. */
export function growTree(lessons: readonly Lesson[], plan: ForestPlan, readsContext: boolean, seed: number): Tree {
  const random = seededRandom(seed);
  const { level, fields } = lessons[0].scene;
  const width = CHANNELS * fields.length;
  const features = randomFeatures(plan, level.patchRadius, readsContext ? fields.length : 0, random);
  const thresholds = candidateThresholds(plan.thresholds);
  const share = level.samplesPerTree / sum(lessons.map(({ voxels }) => voxels.length));
  const draws = lessons.map(({ voxels }) => voxels.map((_, i) => i).filter(() => random(0, 1) < share));
  const count = sum(draws.map((drawn) => drawn.length));
  const [bins, targets] = [new Uint8Array(count * plan.featuresPerTree), new Uint8Array(count * width)];
  let row = 0;
  lessons.forEach((lesson, l) => {
    const voxels = draws[l].map((i) => lesson.voxels[i]);
    tabulate(lesson.scene, voxels, features, thresholds, bins.subarray(row * plan.featuresPerTree));
    for (const i of draws[l]) targets.set(lesson.targets.subarray(i * width, (i + 1) * width), row++ * width);
  });
  return { features, ...growFromTable({ bins, targets, organs: fields.length }, plan, random) };
}
