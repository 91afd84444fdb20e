import { planeSize, type Grid } from '../../imaging/grid';

const LANES = 0x00ff00ff;

/** Adds one plane of words to the sums and takes another away. Even and odd bytes alternate in the sums. */
function slidePlane(
  sums: Int32Array,
  words: Int32Array,
  added: number,
  removed: number,
  from: number,
  to: number,
): void {
  const mask = removed < 0 ? 0 : LANES;
  const start = Math.max(removed, 0);
  for (let i = from; i < to; i++) {
    const word = words[added + i];
    const old = words[start + i];
    sums[2 * i] = (sums[2 * i] + (word & LANES) - (old & mask)) | 0;
    sums[2 * i + 1] = (sums[2 * i + 1] + ((word >> 8) & LANES) - ((old >> 8) & mask)) | 0;
  }
}

function writeRow(sums: Int32Array, size: number, out: Int32Array, start: number): void {
  const inverse = Math.round(65536 / size ** 3);
  let even = 0;
  let odd = 0;
  for (let i = 0, first = 0; i < sums.length; i += 2) {
    even = (even + sums[i]) | 0;
    odd = (odd + sums[i + 1]) | 0;
    if (i < 2 * size - 2) continue;
    out[start + (first >> 1)] =
      ((Math.imul(even & 0xffff, inverse) + 0x8000) >> 16) |
      (((Math.imul(odd & 0xffff, inverse) + 0x8000) >> 8) & 0xff00) |
      ((Math.imul(even >>> 16, inverse) + 0x8000) & 0xff0000) |
      (((Math.imul(odd >>> 16, inverse) + 0x8000) & 0xff0000) << 8);
    even = (even - sums[first++]) | 0;
    odd = (odd - sums[first++]) | 0;
  }
}

/**
 * Writes the mean of the cube of 3 or 5 voxels a side around each voxel, for each of a word's four bytes, leaving out
 * `border` voxels (at least 2) at each face. The sums run along z, y and x; each fits 16 bits, so two share a number.
 */
export function blockMeans(words: Int32Array, grid: Grid, size: 3 | 5, border: number, out: Int32Array): void {
  const [columns, rows, plane] = [grid.x.length, grid.y.length, planeSize(grid)];
  const radius = size >> 1;
  const edge = border - radius;
  const planeSums = new Int32Array(2 * plane);
  const rowSums = new Int32Array(2 * (columns - 2 * edge));
  for (let k = edge; k < grid.z.length - edge; k++) {
    slidePlane(
      planeSums,
      words,
      k * plane,
      k - size < edge ? -1 : (k - size) * plane,
      edge * columns,
      (rows - edge) * columns,
    );
    if (k - edge < size - 1) continue;
    rowSums.fill(0);
    for (let j = edge; j < rows - edge; j++) {
      const added = 2 * (j * columns + edge);
      const removed = added - 2 * size * columns;
      if (j - size < edge) for (let i = 0; i < rowSums.length; i++) rowSums[i] += planeSums[added + i];
      else for (let i = 0; i < rowSums.length; i++) rowSums[i] += (planeSums[added + i] - planeSums[removed + i]) | 0;
      if (j - edge >= size - 1) writeRow(rowSums, size, out, (k - radius) * plane + (j - radius) * columns + border);
    }
  }
}
