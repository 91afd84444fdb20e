import { planeOf, planeSize, voxelCount, type Grid, type Volume, type Voxels } from './grid';

/** Target sample i is the sum of `weights[i * count + t]` times source sample `first[i] + t`. */
export interface Taps {
  readonly first: Int32Array;
  readonly weights: Float32Array;
  readonly count: number;
}

/** From each target sample's weights, and the source sample that its first weight is for. */
export function tapsFrom(rows: readonly { low: number; weights: ArrayLike<number> }[], sourceLength: number): Taps {
  const count = rows.reduce((most, { weights }) => Math.max(most, weights.length), 1);
  const first = Int32Array.from(rows, ({ low }) => Math.min(low, sourceLength - count));
  const weights = new Float32Array(rows.length * count);
  rows.forEach((row, i) => weights.set(row.weights, i * count + row.low - first[i]));
  return { first, weights, count };
}

/** Writes target line `line` as the weighted sum of source lines that lie `stride` apart, two lines a pass. */
function blendLines(source: Voxels, start: number, stride: number, taps: Taps, line: number, out: Float32Array): void {
  const { first, weights, count } = taps;
  const { length } = out;
  for (let t = 0; t < count; t += 2) {
    const isPair = t + 1 < count;
    const u = weights[line * count + t];
    const v = isPair ? weights[line * count + t + 1] : 0;
    const a = (start + (first[line] + t) * stride) | 0;
    const b = isPair ? (a + stride) | 0 : a;
    if (t === 0) for (let i = 0; i < length; i++) out[i] = u * source[(a + i) | 0] + v * source[(b + i) | 0];
    else if (u + v > 0) for (let i = 0; i < length; i++) out[i] += u * source[(a + i) | 0] + v * source[(b + i) | 0];
  }
}

/** `row` begins at the first sample that the taps read. */
function blendRow(row: Float32Array, { first, weights, count }: Taps, out: Float32Array, at: number): void {
  const left = first[0];
  if (count === 2) {
    for (let i = 0; i < first.length; i++) {
      const s = (first[i] - left) | 0;
      out[(at + i) | 0] = weights[i << 1] * row[s] + weights[(i << 1) | 1] * row[(s + 1) | 0];
    }
    return;
  }
  for (let i = 0, w = 0; i < first.length; i++) {
    let value = 0;
    for (let s = (first[i] - left) | 0, end = (s + count) | 0; s < end; s++) value += weights[w++] * row[s];
    out[(at + i) | 0] = value;
  }
}

const reachOf = ({ first, count }: Taps): number => first[first.length - 1] + count - first[0];

/** Weighs a volume along each axis in turn. Without `inPlane`, x and y stay as they are. */
export function withTaps(source: Volume, grid: Grid, z: Taps, inPlane?: readonly [Taps, Taps]): Volume<Float32Array> {
  const result = { grid, data: new Float32Array(voxelCount(grid)) };
  const size = planeSize(grid);
  if (!inPlane) {
    grid.z.forEach((_, k) => blendLines(source.data, 0, size, z, k, planeOf(result, k)));
    return result;
  }
  const [x, y] = inPlane;
  const row = new Float32Array(reachOf(x));
  function blendPlane(slice: number, out: Float32Array, at: number): void {
    const start = slice * planeSize(source.grid) + x.first[0];
    for (let j = 0; j < grid.y.length; j++) {
      blendLines(source.data, start, source.grid.x.length, y, j, row);
      blendRow(row, x, out, at + j * grid.x.length);
    }
  }
  if (z.count === 1) {
    z.first.forEach((slice, k) => blendPlane(slice, result.data, k * size));
    return result;
  }
  // Source slices are needed in rising order, so a window slides up them and blends each once. It is twice as long as
  // it need be, so that what it keeps is seldom moved.
  const window = new Float32Array(2 * z.count * size);
  let [lowest, filled] = [0, 0];
  z.first.forEach((first, k) => {
    if (first < lowest || first >= lowest + filled) [lowest, filled] = [first, 0];
    else if (first > lowest + z.count) {
      window.copyWithin(0, (first - lowest) * size, filled * size);
      [lowest, filled] = [first, lowest + filled - first];
    }
    for (; lowest + filled < first + z.count; filled++) blendPlane(lowest + filled, window, filled * size);
    blendLines(window, -lowest * size, size, z, k, planeOf(result, k));
  });
  return result;
}
