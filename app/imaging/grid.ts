import { clamp, range } from '../collections';
import { vector, type Vec3 } from './vector';

/** Voxel centres along one direction, in rising millimetres. Only z may be uneven. */
export type Axis = Float64Array;

/** x runs to the patient's left, y to the back, z to the head. */
export interface Grid {
  readonly x: Axis;
  readonly y: Axis;
  readonly z: Axis;
}

export interface Box {
  readonly min: Vec3;
  readonly max: Vec3;
}

export type Voxels = Int16Array | Uint8Array | Float32Array;

/** x varies fastest, then y, then z. */
export interface Volume<T extends Voxels = Voxels> {
  readonly grid: Grid;
  readonly data: T;
}

const SAME_MM = 1e-3;

export const axesOf = (grid: Grid): readonly [Axis, Axis, Axis] => [grid.x, grid.y, grid.z];
export const planeSize = (grid: Pick<Grid, 'x' | 'y'>): number => grid.x.length * grid.y.length;
export const voxelCount = (grid: Grid): number => planeSize(grid) * grid.z.length;

export function gridFrom(axis: (index: 0 | 1 | 2) => Axis): Grid {
  return { x: axis(0), y: axis(1), z: axis(2) };
}

export function planeOf<T extends Voxels>({ grid, data }: Volume<T>, slice: number): T {
  return data.subarray(slice * planeSize(grid), (slice + 1) * planeSize(grid)) as T;
}

export function evenAxis(startMm: number, spacingMm: number, count: number): Axis {
  return new Float64Array(count).map((_, i) => startMm + i * spacingMm);
}

/** An even axis centred on the span, long enough to cover it, whose length is a multiple of `multiple`. */
export function coveringAxis(minMm: number, maxMm: number, spacingMm: number, multiple = 1): Axis {
  const count = Math.ceil(((maxMm - minMm) / spacingMm + 1) / multiple) * multiple;
  return evenAxis((minMm + maxMm - (count - 1) * spacingMm) / 2, spacingMm, count);
}

export function coveringGrid(box: Box, spacingMm: number, multiple = 1): Grid {
  return gridFrom((a) => coveringAxis(box.min[a], box.max[a], spacingMm, multiple));
}

/** Where voxel `index` begins: half way to the one before. `axis.length` gives the end of the last. */
export function cellStart(axis: Axis, index: number): number {
  const last = axis.length - 1;
  if (last === 0) return axis[0] + index - 0.5;
  if (index === 0) return axis[0] - (axis[1] - axis[0]) / 2;
  if (index > last) return axis[last] + (axis[last] - axis[last - 1]) / 2;
  return (axis[index - 1] + axis[index]) / 2;
}

export function cellWidth(axis: Axis, index = 0): number {
  return cellStart(axis, index + 1) - cellStart(axis, index);
}

/** The first index whose position is at least `mm`, or `axis.length`. */
export function firstAtOrAbove(axis: Axis, mm: number): number {
  let [low, high] = [0, axis.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (axis[middle] < mm) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The fractional index of a position, held to the axis's ends. */
export function indexAt(axis: Axis, mm: number): number {
  if (axis.length === 1) return 0;
  const above = clamp(firstAtOrAbove(axis, mm), 1, axis.length - 1);
  return above - 1 + clamp((mm - axis[above - 1]) / (axis[above] - axis[above - 1]), 0, 1);
}

export function nearestIndex(axis: Axis, mm: number): number {
  return Math.round(indexAt(axis, mm));
}

export function cropAxis(axis: Axis, minMm: number, maxMm: number): Axis {
  return axis.slice(firstAtOrAbove(axis, minMm), firstAtOrAbove(axis, maxMm + 1e-9));
}

export function cropGrid(grid: Grid, box: Box): Grid {
  return gridFrom((a) => cropAxis(axesOf(grid)[a], box.min[a], box.max[a]));
}

export function boxOf(grid: Grid): Box {
  const axes = axesOf(grid);
  return { min: vector((a) => axes[a][0]), max: vector((a) => axes[a][axes[a].length - 1]) };
}

export function boxCentre(box: Box): Vec3 {
  return vector((a) => (box.min[a] + box.max[a]) / 2);
}

export function padBox(box: Box, marginMm: number | Vec3): Box {
  const margin = typeof marginMm === 'number' ? vector(() => marginMm) : marginMm;
  return { min: vector((a) => box.min[a] - margin[a]), max: vector((a) => box.max[a] + margin[a]) };
}

export function unionBox(a: Box, b: Box): Box {
  return { min: vector((i) => Math.min(a.min[i], b.min[i])), max: vector((i) => Math.max(a.max[i], b.max[i])) };
}

export function clipBox(box: Box, limit: Box): Box {
  const held = (point: Vec3): Vec3 => vector((a) => clamp(point[a], limit.min[a], limit.max[a]));
  return { min: held(box.min), max: held(box.max) };
}

/** The indices of the positions on `axis` that lie within the ends of `span`. */
export function indicesWithin(axis: Axis, span: Axis): number[] {
  return range(firstAtOrAbove(axis, span[0] - SAME_MM), firstAtOrAbove(axis, span[span.length - 1] + SAME_MM));
}
