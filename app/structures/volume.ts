import { sum } from '../collections';
import { cellWidth, type Grid } from '../imaging/grid';
import { areaMm2 } from './clipping';
import type { Slices } from './structure';

/** Each outline stands for a slab that reaches half way to the neighbouring slices. */
export function volumeCc(slices: Slices, grid: Grid): number {
  return sum([...slices].map(([slice, outline]) => areaMm2(outline) * cellWidth(grid.z, slice))) / 1000;
}
