import { findComponents } from '../imaging/components';
import { padBox, unionBox, type Box, type Volume } from '../imaging/grid';
import { cropped } from '../imaging/resample';

export interface Metal {
  readonly cc: number;
  readonly box: Box;
}

/** Above the densest bone, and below the 2976 HU at which some scanners clip. */
export const METAL_HU = 2500;
/** A smaller piece is a marker, a clip or a screw. */
export const LEAST_PROSTHESIS_CC = 8;
const LEAST_CC = 0.01;
/** Takes in a slice on each side, from which a voxel's thickness is known. */
const SPARE_MM = 10;
const MOST_PIECES = 200;

/** Searching only this box for pieces is several times as fast. */
function boxOfMetal({ grid, data }: Volume<Int16Array>): Box | undefined {
  const [columns, rows] = [grid.x.length, grid.y.length];
  let box: Box | undefined;
  for (let row = 0; row < rows * grid.z.length; row++) {
    let [first, last] = [row * columns, (row + 1) * columns - 1];
    while (first <= last && data[first] <= METAL_HU) first++;
    if (first > last) continue;
    while (data[last] <= METAL_HU) last--;
    const [y, z] = [grid.y[row % rows], grid.z[Math.floor(row / rows)]];
    const run: Box = { min: [grid.x[first % columns], y, z], max: [grid.x[last % columns], y, z] };
    box = box ? unionBox(box, run) : run;
  }
  return box;
}

/** The largest pieces of metal in a scan, largest first. One stored with a narrow window shows none. */
export function findMetal(scan: Volume<Int16Array>): Metal[] {
  const around = boxOfMetal(scan);
  if (!around) return [];
  return findComponents(cropped(scan, padBox(around, SPARE_MM)), METAL_HU)
    .filter(({ cc }) => cc >= LEAST_CC)
    .slice(0, MOST_PIECES)
    .map(({ cc, box }) => ({ cc, box }));
}
