import type { Axis, Grid } from './grid';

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
