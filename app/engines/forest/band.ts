import { toShared } from '../../collections';
import { depthBelow } from '../../imaging/depth';
import { voxelCount } from '../../imaging/grid';
import { CHANNELS, LIKELIHOOD, MIDDLE, channelOf, mmPerCode, pointAtSurface } from './field';
import { firstRoundWithContext, type ForestPlan } from './plan';
import { marginVoxels, type Scene } from './scene';

/** The voxels that a level predicts. */
export interface Band {
  readonly voxels: Int32Array;
  /** For each field, these voxels' four bytes as the level before left them. */
  readonly inherited: readonly Int32Array[];
}

/** The voxels of the core that the level before put near a boundary. */
export function bandOf({ level, grid, fields }: Scene): Band {
  const [columns, rows, margin] = [grid.x.length, grid.y.length, marginVoxels(level)];
  const most = (level.bandMm / mmPerCode(level)) ** 2;
  const near = new Int32Array(voxelCount(grid));
  let count = 0;
  for (let k = margin; k < grid.z.length - margin; k++) {
    for (let j = margin; j < rows - margin; j++) {
      for (let voxel = (k * rows + j) * columns + margin, end = voxel + columns - 2 * margin; voxel < end; voxel++) {
        for (const { data } of fields) {
          const at = CHANNELS * voxel;
          if ((data[at] - MIDDLE) ** 2 + (data[at + 1] - MIDDLE) ** 2 + (data[at + 2] - MIDDLE) ** 2 > most) continue;
          near[count++] = voxel;
          break;
        }
      }
    }
  }
  const voxels = toShared(near.subarray(0, count));
  const inherited = fields.map(({ data }) => {
    const [words, kept] = [new Int32Array(data.buffer), toShared(voxels)];
    for (let i = 0; i < count; i++) kept[i] = words[voxels[i]];
    return kept;
  });
  return { voxels, inherited };
}

/** Turns the last round's prediction of a field into the level's result. */
export function finishField({ level, fields }: Scene, f: number, { voxels, inherited }: Band, plan: ForestPlan): void {
  const field = fields[f];
  if (firstRoundWithContext(plan, level) === 0) {
    // A fine patch knows an edge better than which organ it belongs to, so the coarser level keeps a say.
    const [{ data }, before] = [field, new Uint8Array(inherited[f].buffer)];
    for (let i = 0, from = 0; i < voxels.length; i++) {
      for (let at = CHANNELS * voxels[i], end = at + CHANNELS; at < end; at++)
        data[at] += plan.inheritedShare * (before[from++] - data[at]) + 0.5;
    }
  }
  if (plan.regressionWeight > 0) return;
  // A forest that only classifies gets its displacements from a distance transform (Gao 2016, IV-D).
  const likelihood = channelOf(field, LIKELIHOOD);
  if (likelihood.data.some((value) => value >= MIDDLE))
    pointAtSurface(field, depthBelow(likelihood, MIDDLE - 0.5).data);
}
