import {
  cellWidth,
  cropGrid,
  firstAtOrAbove,
  indexAt,
  voxelCount,
  type Axis,
  type Box,
  type Grid,
  type Volume,
} from './grid';
import { tapsFrom, withTaps, type Taps } from './taps';

/** Linear interpolation, averaged over the target voxel where that spans several source voxels. */
function tapsBetween(source: Axis, target: Axis): Taps {
  const rows = Array.from(target, (mm, i) => {
    const widthMm = cellWidth(target, i);
    const samples = Math.max(1, Math.round(widthMm / cellWidth(source, Math.round(indexAt(source, mm)))));
    const indices = Array.from({ length: samples }, (_, s) => {
      const index = indexAt(source, mm + ((s + 0.5) / samples - 0.5) * widthMm);
      return Math.round(index * 1e4) / 1e4;
    });
    const low = Math.floor(indices[0]);
    const weights = new Array<number>(Math.ceil(indices[samples - 1]) - low + 1).fill(0);
    for (const index of indices) {
      weights[Math.floor(index) - low] += (1 - (index % 1)) / samples;
      weights[Math.ceil(index) - low] += (index % 1) / samples;
    }
    return { low, weights };
  });
  return tapsFrom(rows, source.length);
}

/** The volume on another grid. Positions beyond the source repeat its edge. */
export function resample(source: Volume, grid: Grid): Volume<Float32Array> {
  if (voxelCount(grid) === 0) return { grid, data: new Float32Array() };
  const along = (axis: keyof Grid): Taps => tapsBetween(source.grid[axis], grid[axis]);
  const keepsPlanes = grid.x === source.grid.x && grid.y === source.grid.y;
  return withTaps(source, grid, along('z'), keepsPlanes ? undefined : [along('x'), along('y')]);
}

/** The scan's own voxels within a box, which must hold some. */
export function cropped({ grid: whole, data }: Volume<Int16Array>, box: Box): Volume<Int16Array> {
  const grid = cropGrid(whole, box);
  const [i, j, k] = (['x', 'y', 'z'] as const).map((axis) => firstAtOrAbove(whole[axis], grid[axis][0]));
  const [part, columns, rows] = [new Int16Array(voxelCount(grid)), grid.x.length, grid.y.length];
  for (let row = 0; row < rows * grid.z.length; row++) {
    const start = ((k + Math.floor(row / rows)) * whole.y.length + j + (row % rows)) * whole.x.length + i;
    part.set(data.subarray(start, start + columns), row * columns);
  }
  return { grid, data: part };
}
