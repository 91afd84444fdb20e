import {
  cellWidth,
  cropGrid,
  firstAtOrAbove,
  indexAt,
  planeSize,
  voxelCount,
  type Axis,
  type Box,
  type Grid,
  type Volume,
  type Voxels,
} from './grid';

/** Target sample i is the sum of `weights[i * count + t]` times source sample `first[i] + t`. */
interface Taps {
  readonly first: Int32Array;
  readonly weights: Float32Array;
  readonly count: number;
}

/** Linear interpolation, averaged over the target voxel where that spans several source voxels. */
function tapsBetween(source: Axis, target: Axis): Taps {
  const rows = Array.from(target, (mm, i) => {
    const widthMm = cellWidth(target, i);
    const samples = Math.max(1, Math.round(widthMm / cellWidth(source, Math.round(indexAt(source, mm)))));
    const indices = Array.from({ length: samples }, (_, s) => {
      const index = indexAt(source, mm + ((s + 0.5) / samples - 0.5) * widthMm);
      return Math.round(index * 1e4) / 1e4;
    });
    return { indices, low: Math.floor(indices[0]), high: Math.ceil(indices[samples - 1]) };
  });
  const count = rows.reduce((most, row) => Math.max(most, row.high - row.low + 1), 1);
  const first = Int32Array.from(rows, (row) => Math.min(row.low, source.length - count));
  const weights = new Float32Array(target.length * count);
  rows.forEach(({ indices }, i) => {
    for (const index of indices) {
      const below = Math.floor(index);
      const at = i * count + below - first[i];
      weights[at] += (1 - (index - below)) / indices.length;
      if (index > below) weights[at + 1] += (index - below) / indices.length;
    }
  });
  return { first, weights, count };
}

function resamplePlane(data: Voxels, start: number, columns: number, x: Taps, y: Taps, out: Float32Array): void {
  const { first, weights, count } = x;
  const [left, right] = [first[0], first[first.length - 1] + count];
  const row = new Float32Array(columns);
  for (let j = 0, o = 0; j < y.first.length; j++) {
    row.fill(0, left, right);
    for (let t = 0; t < y.count; t++) {
      const weight = y.weights[j * y.count + t];
      const offset = start + (y.first[j] + t) * columns;
      if (weight !== 0) for (let i = left; i < right; i++) row[i] += weight * data[offset + i];
    }
    for (let i = 0, w = 0; i < first.length; i++) {
      let value = 0;
      for (let s = first[i], end = s + count; s < end; s++) value += weights[w++] * row[s];
      out[o++] = value;
    }
  }
}

/** The volume on another grid. Positions beyond the source repeat its edge. */
export function resample(source: Volume, grid: Grid): Volume<Float32Array> {
  const data = new Float32Array(voxelCount(grid));
  if (data.length === 0) return { grid, data };
  const x = tapsBetween(source.grid.x, grid.x);
  const y = tapsBetween(source.grid.y, grid.y);
  const z = tapsBetween(source.grid.z, grid.z);
  const size = planeSize(grid);
  // Source slices are needed in rising order, so a ring of `z.count` planes resamples each once.
  const ring = Array.from({ length: z.count }, () => ({ slice: -1, plane: new Float32Array(size) }));
  for (let k = 0; k < grid.z.length; k++) {
    for (let t = 0; t < z.count; t++) {
      const weight = z.weights[k * z.count + t];
      if (weight === 0) continue;
      const slice = z.first[k] + t;
      const slot = ring[slice % z.count];
      const { plane } = slot;
      if (slot.slice !== slice) {
        resamplePlane(source.data, slice * planeSize(source.grid), source.grid.x.length, x, y, plane);
        slot.slice = slice;
      }
      for (let i = 0, o = k * size; i < size; i++, o++) data[o] += weight * plane[i];
    }
  }
  return { grid, data };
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
