import { axesOf, cropGrid, boxOf, firstAtOrAbove, padBox, type Grid, type Volume } from '../../imaging/grid';

export interface Vote {
  readonly probability: Volume<Float32Array>;
  readonly weight: number;
}

function rowStarts(part: Grid, whole: Grid): number[] {
  const [i, j, k] = axesOf(part).map((axis, a) => firstAtOrAbove(axesOf(whole)[a], axis[0] - 1e-3));
  return Array.from(part.z).flatMap((_, dk) =>
    Array.from(part.y, (_, dj) => ((k + dk) * whole.y.length + j + dj) * whole.x.length + i),
  );
}

/**
 * Weighted max-voting (He 2018, Eq. 2), as a field that is positive where `own` wins, so that it can be traced
 * between voxels. A voxel goes to the heaviest weighted probability among those above `threshold`.
 */
export function winningMargin(own: Vote, rivals: readonly Vote[], threshold: number): Volume<Float32Array> {
  const { grid, data } = own.probability;
  const margin = new Float32Array(data.length);
  for (let i = 0; i < data.length; i++) margin[i] = data[i] - threshold;
  for (const rival of rivals) {
    const shared = cropGrid(grid, padBox(boxOf(rival.probability.grid), 1e-3));
    const rivalRows = rowStarts(shared, rival.probability.grid);
    rowStarts(shared, grid).forEach((start, row) => {
      for (let i = 0; i < shared.x.length; i++) {
        const theirs = rival.probability.data[rivalRows[row] + i];
        const lead = (own.weight * data[start + i] - rival.weight * theirs) / (own.weight + rival.weight);
        margin[start + i] = Math.min(margin[start + i], Math.max(threshold - theirs, lead));
      }
    });
  }
  return { grid, data: margin };
}
