import { groupBy } from '../collections';
import { InputError } from '../errors';
import { evenAxis, planeOf, type Axis } from '../imaging/grid';
import { orient } from '../imaging/orientation';
import { allocateScan, checkSize, type Scan } from '../imaging/scan';
import { cross, dot, scale, subtract, unit, vector, type Vec3 } from '../imaging/vector';
import type { SeriesListing, SliceHeader } from './catalogue';
import type { SeriesIdentity } from './identity';
import { decodeSlice, wordReader, type Decompress } from './pixels';

export interface CtSeries {
  readonly scan: Scan;
  readonly identity: SeriesIdentity;
}

const SAME_POSITION_MM = 0.01;
const MAX_DRIFT_MM = 0.25;
const LOSSY = 'The CT was compressed with loss, so its densities are not exactly those scanned.';

const positionOf = (slice: SliceHeader): Vec3 => vector((a) => slice.position[a]);
const near = (a: readonly number[], b: readonly number[]): boolean =>
  a.every((value, i) => Math.abs(value - b[i]) < 1e-3);

function refuse(slice: SliceHeader, cause: string): never {
  throw new InputError(`${slice.file.name}: ${cause}`);
}

function checkHeaders(slices: readonly SliceHeader[]): void {
  const [first] = slices;
  for (const slice of slices) {
    const { position, orientation, spacingMm, rows, columns } = slice;
    const complete = position.length === 3 && orientation.length === 6 && spacingMm.length === 2;
    if (
      !complete ||
      ![...position, ...orientation].every(Number.isFinite) ||
      ![...spacingMm, rows - 1, columns - 1].every((n) => n > 0)
    ) {
      refuse(slice, 'its position, orientation, pixel spacing or size is missing or invalid. Export the CT again.');
    }
    if (
      rows !== first.rows ||
      columns !== first.columns ||
      !near(spacingMm, first.spacingMm) ||
      !near(orientation, first.orientation)
    ) {
      refuse(slice, `its size, spacing or orientation differs from ${first.file.name}. Export one axial CT series.`);
    }
  }
}

function checkStack(sorted: readonly SliceHeader[], normal: Vec3): void {
  const offsetOf = (slice: SliceHeader): Vec3 => subtract(positionOf(slice), positionOf(sorted[0]));
  sorted.slice(1).forEach((slice, i) => {
    const along = dot(offsetOf(slice), normal);
    if (along - dot(offsetOf(sorted[i]), normal) < SAME_POSITION_MM) {
      refuse(slice, `it lies at the same position as ${sorted[i].file.name}. Export a single phase of the series.`);
    }
    const drift = Math.hypot(...cross(offsetOf(slice), normal));
    if (drift > MAX_DRIFT_MM) {
      const degrees = ((Math.atan2(drift, along) * 180) / Math.PI).toFixed(1);
      refuse(slice, `the slices are sheared by a gantry tilt of ${degrees}°. Reconstruct the CT without tilt.`);
    }
  });
}

function spacingWarnings(z: Axis): string[] {
  const gaps = Array.from(z.subarray(1), (mm, i) => mm - z[i]);
  const [least, most] = [Math.min(...gaps), Math.max(...gaps)];
  if (most - least <= 0.1 * least) return [];
  return [
    `Uneven slices: ${least.toFixed(1)} to ${most.toFixed(1)} mm apart, with the widest gap above ` +
      `z = ${z[gaps.indexOf(most)].toFixed(1)} mm. Check that no slice is missing.`,
  ];
}

/** Reads a series' pixels. Each slice keeps its own position along the slice normal. */
export function assembleSeries(
  { slices, ...identity }: SeriesListing,
  decompress?: Decompress,
): CtSeries & { warnings: string[] } {
  checkHeaders(slices);
  const [first] = slices;
  if (slices.length < 2) refuse(first, 'the series has a single slice. Choose the folder that holds the whole CT.');
  checkSize(first.file.name, [first.columns, first.rows, slices.length]);
  const across = unit(vector((a) => first.orientation[a]));
  const stated = unit(vector((a) => first.orientation[a + 3]));
  const facing = unit(cross(across, stated));
  if (!(Math.abs(facing[2]) > Math.SQRT1_2 && Math.abs(dot(across, stated)) < 1e-2)) {
    refuse(first, 'the slices are not axial. Export the axial series.');
  }
  const down = cross(facing, across);
  const normal = scale(facing, Math.sign(facing[2]));
  const sorted = slices.toSorted((a, b) => dot(positionOf(a), normal) - dot(positionOf(b), normal));
  checkStack(sorted, normal);

  const corner = positionOf(sorted[0]);
  const { frame, grid, walk } = orient([
    { direction: across, positionsMm: evenAxis(dot(corner, across), first.spacingMm[1], first.columns) },
    { direction: down, positionsMm: evenAxis(dot(corner, down), first.spacingMm[0], first.rows) },
    { direction: normal, positionsMm: Float64Array.from(sorted, (slice) => dot(positionOf(slice), normal)) },
  ]);
  const scan = { frame, grid, data: allocateScan(first.file.name, grid) };
  // Files are read again, one at a time, so that a folder of many series never sits in memory.
  for (const [file, frames] of groupBy(sorted.entries(), ([, slice]) => slice.file)) {
    const wordsOf = wordReader(file, frames[0][1].format, decompress);
    for (const [k, slice] of frames) decodeSlice(wordsOf(slice), slice, grid, walk, planeOf(scan, k));
  }
  return {
    scan,
    identity: { ...identity, images: sorted.map((slice) => slice.image) },
    warnings: [...spacingWarnings(grid.z), ...(slices.some(({ format }) => format.isLossy) ? [LOSSY] : [])],
  };
}
