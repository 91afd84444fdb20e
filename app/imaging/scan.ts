import { InputError } from '../errors';
import { axesOf, voxelCount, type Axis, type Grid, type Volume } from './grid';
import type { Frame } from './orientation';

export const MAX_SLICES = 4000;
export const MAX_MATRIX = 2048;
export const MAX_VOXELS = 2 ** 30;
export const MAX_EXTENT_MM = 3000;
export const MAX_COORDINATE_MM = 1e5;
const LEAST_SPACING_MM = 0.005;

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
  const isSound = (axis: Axis): boolean =>
    axis[axis.length - 1] - axis[0] <= MAX_EXTENT_MM &&
    axis.every((mm, i) => Math.abs(mm) < MAX_COORDINATE_MM && !(mm - axis[i - 1] < LEAST_SPACING_MM));
  if (!axesOf(grid).every(isSound)) {
    throw new InputError(
      `${name}: its geometry is wrong: it spans over ${MAX_EXTENT_MM} mm, lies far off or has voxels of no size. Export it again.`,
    );
  }
  return new Int16Array(new SharedArrayBuffer(2 * voxelCount(grid)));
}

export function toHounsfield(value: number): number {
  return value < -32768 ? -32768 : value > 32767 ? 32767 : Math.floor(value + 0.5);
}
