import { InputError } from '../errors';
import { voxelCount, type Grid, type Volume } from './grid';
import type { Frame } from './orientation';

export const MAX_SLICES = 4000;
export const MAX_MATRIX = 2048;
export const MAX_VOXELS = 2 ** 30;
export const MAX_EXTENT_MM = 3000;

/** A CT in Hounsfield units, in the canonical orientation. */
export interface Scan extends Volume<Int16Array> {
  readonly frame: Frame;
}

export function checkSize(name: string, [columns, rows, slices]: readonly number[]): void {
  const fits = Math.max(columns, rows) <= MAX_MATRIX && slices <= MAX_SLICES && columns * rows * slices <= MAX_VOXELS;
  if (!fits) {
    throw new InputError(
      `${name}: ${columns} × ${rows} × ${slices} voxels is over the limit (${MAX_MATRIX} a side, ` +
        `${MAX_SLICES} slices, 2^30 voxels). Export only the pelvis.`,
    );
  }
}

/** Shared memory, so that worker threads read the scan without a copy. */
export function allocateScan(name: string, grid: Grid): Int16Array {
  if ([grid.x, grid.y, grid.z].some((axis) => !(axis[axis.length - 1] - axis[0] <= MAX_EXTENT_MM))) {
    throw new InputError(
      `${name}: the scan spans over ${MAX_EXTENT_MM} mm, so its geometry is wrong. Export it again.`,
    );
  }
  return new Int16Array(new SharedArrayBuffer(2 * voxelCount(grid)));
}

export function toHounsfield(value: number): number {
  return value < -32768 ? -32768 : value > 32767 ? 32767 : Math.floor(value + 0.5);
}
