import { unionBox, type Box, type Grid } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import { boundsOf, type Outline } from './loop';

export type Colour = readonly [number, number, number];

/** Outlines by slice index. A slice without an outline has no entry. */
export type Slices = ReadonlyMap<number, Outline>;

export const GENERATIONS = ['AUTOMATIC', 'SEMIAUTOMATIC', 'MANUAL'] as const;
export const MARK_KINDS = ['POINT', 'OPEN_PLANAR', 'OPEN_NONPLANAR'] as const;

export const REVIEW_STATUSES = ['edited', 'approved'] as const;

/** Who last edited or approved a structure, and when. */
export interface Review {
  readonly status: (typeof REVIEW_STATUSES)[number];
  readonly by: string;
  /** ISO 8601, in UTC. */
  readonly at: string;
}

/** A point or an open line, such as an isocentre or a wire. Shown and exported as it came. */
export interface Mark {
  readonly kind: (typeof MARK_KINDS)[number];
  readonly points: readonly Vec3[];
}

export interface Code {
  readonly value: string;
  readonly scheme: string;
  readonly schemeVersion?: string;
  readonly meaning: string;
}

/** An immutable value. Coordinates are those of the scan's grid: patient millimetres, unless the scan is oblique. */
export interface Structure {
  readonly name: string;
  readonly colour: Colour;
  /** DICOM's RT ROI Interpreted Type. */
  readonly type: string;
  readonly generation: (typeof GENERATIONS)[number];
  /** The engine and model that drew it, if one did. */
  readonly generatedBy: string;
  readonly codes: readonly Code[];
  readonly slices: Slices;
  readonly marks: readonly Mark[];
  /** Without one it is unreviewed. */
  readonly review?: Review;
}

export function slicesFrom(entries: Iterable<readonly [number, Outline]>): Slices {
  return new Map([...entries].filter(([, outline]) => outline.length > 0).sort((a, b) => a[0] - b[0]));
}

export function boxOfSlices(slices: Slices, grid: Grid): Box | undefined {
  if (slices.size === 0) return undefined;
  return [...slices]
    .map(([slice, outline]): Box => {
      const [minX, minY, maxX, maxY] = boundsOf(outline);
      return { min: [minX, minY, grid.z[slice]], max: [maxX, maxY, grid.z[slice]] };
    })
    .reduce(unionBox);
}

/** The slices with some outlines replaced, or the same value where none changes. */
export function withOutlines(slices: Slices, changes: Iterable<readonly [number, Outline]>): Slices {
  const changed = [...changes].filter(
    ([slice, outline]) => outline !== slices.get(slice) && (outline.length > 0 || slices.has(slice)),
  );
  return changed.length === 0 ? slices : slicesFrom(new Map([...slices, ...changed]));
}

export function mapOutlines(slices: Slices, change: (outline: Outline, slice: number) => Outline): Slices {
  return withOutlines(
    slices,
    [...slices].map(([slice, outline]) => [slice, change(outline, slice)]),
  );
}

export function changedSlices(before: Slices, after: Slices): number[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((slice) => before.get(slice) !== after.get(slice))
    .sort((a, b) => a - b);
}
