import { maxBy } from '../collections';
import { gridFrom, type Axis, type Grid } from './grid';
import { scale, vector, type Vec3 } from './vector';

/** The grid's x, y and z as unit vectors in DICOM patient coordinates: the identity unless the scan is oblique. */
export type Frame = readonly [Vec3, Vec3, Vec3];

export const PATIENT_FRAME: Frame = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export const toPatient = (frame: Frame, point: Vec3): Vec3 =>
  vector((a) => frame[0][a] * point[0] + frame[1][a] * point[1] + frame[2][a] * point[2]);

/** One axis of the voxels as a file stores them; positions are measured along `direction`. */
export interface StoredAxis {
  readonly direction: Vec3;
  readonly positionsMm: Axis;
}

/** Grid voxel (i, j, k) is stored at `start + i * strides[0] + j * strides[1] + k * strides[2]`. */
export interface Walk {
  readonly start: number;
  readonly strides: Vec3;
}

/** The one transform from any patient position and storage order, fastest axis first, to the canonical grid. */
export function orient(stored: readonly [StoredAxis, StoredAxis, StoredAxis]): {
  frame: Frame;
  grid: Grid;
  walk: Walk;
} {
  const lengths = stored.map((axis) => axis.positionsMm.length);
  const storedStrides = [1, lengths[0], lengths[0] * lengths[1]];
  const free = new Set([0, 1, 2]);
  const source = [0, 0, 0];
  for (const a of [2, 0, 1]) {
    source[a] = maxBy(free, (s) => Math.abs(stored[s].direction[a])) ?? 0;
    free.delete(source[a]);
  }
  const sign = vector((a) => (stored[source[a]].direction[a] < 0 ? -1 : 1));
  const direction = (a: number): Vec3 => scale(stored[source[a]].direction, sign[a]);
  const start = vector((a) => (sign[a] < 0 ? (lengths[source[a]] - 1) * storedStrides[source[a]] : 0));
  return {
    frame: [direction(0), direction(1), direction(2)],
    grid: gridFrom((a) => stored[source[a]].positionsMm.map((mm) => mm * sign[a]).sort()),
    walk: { start: start[0] + start[1] + start[2], strides: vector((a) => sign[a] * storedStrides[source[a]]) },
  };
}
