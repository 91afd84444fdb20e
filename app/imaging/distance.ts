import { planeSize, type Axis, type Grid } from './grid';

/** Lower envelope of parabolas (Felzenszwalb and Huttenlocher 2012) along every line of one axis, in place. */
function transformAlong(data: Float32Array, axis: Axis, stride: number): void {
  const n = axis.length;
  const [centres, heights, starts] = [new Float64Array(n), new Float64Array(n), new Float64Array(n)];
  for (let block = 0; block < data.length; block += n * stride) {
    for (let first = block; first < block + stride; first++) {
      let top = -1;
      for (let i = 0; i < n; i++) {
        const height = data[first + i * stride];
        if (height === Infinity) continue;
        let start = -Infinity;
        for (; top >= 0; top--) {
          start = ((height - heights[top]) / (axis[i] - centres[top]) + axis[i] + centres[top]) / 2;
          if (start > starts[top]) break;
        }
        top++;
        centres[top] = axis[i];
        heights[top] = height;
        starts[top] = top === 0 ? -Infinity : start;
      }
      for (let i = 0, p = 0; i < n && top >= 0; i++) {
        while (p < top && starts[p + 1] < axis[i]) p++;
        const offset = axis[i] - centres[p];
        data[first + i * stride] = offset * offset + heights[p];
      }
    }
  }
}

/** Among seeds in one row, a sweep each way finds the nearest. */
function squaredAlongRow(seeds: Uint8Array, x: Axis, row: number, out: Float32Array): void {
  for (let i = 0, last = -Infinity; i < x.length; i++) {
    if (seeds[row + i]) last = x[i];
    out[row + i] = x[i] - last;
  }
  for (let i = x.length - 1, last = Infinity; i >= 0; i--) {
    if (seeds[row + i]) last = x[i];
    const nearest = last - x[i] < out[row + i] ? last - x[i] : out[row + i];
    out[row + i] = nearest * nearest;
  }
}

/** The exact distance in millimetres from each voxel to the nearest voxel of `seeds`, on even or uneven slices. */
export function distanceTo(seeds: Uint8Array, grid: Grid): Float32Array {
  const squared = new Float32Array(seeds.length);
  for (let row = 0; row < seeds.length; row += grid.x.length) squaredAlongRow(seeds, grid.x, row, squared);
  transformAlong(squared, grid.y, grid.x.length);
  transformAlong(squared, grid.z, grid.x.length * grid.y.length);
  for (let i = 0; i < squared.length; i++) squared[i] = Math.sqrt(squared[i]);
  return squared;
}

/** The squared distance to the nearest seed, from each pixel's to the nearest in its row. */
function nearestAmongRows(plane: Float32Array, { x, y }: Grid, pixel: number): number {
  const own = Math.floor(pixel / x.length);
  let best = plane[pixel];
  for (let step = -1; step <= 1; step += 2) {
    for (let row = own + step; row >= 0 && row < y.length && (y[row] - y[own]) ** 2 < best; row += step)
      best = Math.min(best, plane[pixel + (row - own) * x.length] + (y[row] - y[own]) ** 2);
  }
  return best;
}

/**
 * As `distanceTo`, but only at some voxels, and a slice at a time. Both lists are rising voxel indices.
 * Between two surfaces this is several times as fast, and holds no volume.
 */
export function distancesAt(voxels: readonly number[], seeds: readonly number[], grid: Grid): Float32Array {
  const size = planeSize(grid);
  const zOf = (voxel: number): number => grid.z[Math.floor(voxel / size)];
  // Each pixel's seeds form a chain up the slices.
  const [belowMm, aboveMm] = [-Infinity, Infinity].map((mm) => new Float64Array(size).fill(mm));
  const nextMm = new Float64Array(seeds.length);
  for (let s = seeds.length - 1; s >= 0; s--) {
    nextMm[s] = aboveMm[seeds[s] % size];
    aboveMm[seeds[s] % size] = zOf(seeds[s]);
  }
  const [plane, distances] = [new Float32Array(size), new Float32Array(voxels.length)];
  for (let v = 0, s = 0; v < voxels.length;) {
    const [first, zMm] = [voxels[v] - (voxels[v] % size), zOf(voxels[v])];
    for (; seeds[s] < first; s++) {
      belowMm[seeds[s] % size] = zOf(seeds[s]);
      aboveMm[seeds[s] % size] = nextMm[s];
    }
    for (let i = 0; i < size; i++) plane[i] = Math.min(zMm - belowMm[i], aboveMm[i] - zMm) ** 2;
    transformAlong(plane, grid.x, 1);
    for (; voxels[v] < first + size; v++) distances[v] = Math.sqrt(nearestAmongRows(plane, grid, voxels[v] - first));
  }
  return distances;
}
