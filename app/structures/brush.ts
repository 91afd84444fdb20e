import { range } from '../collections';
import { cropAxis, firstAtOrAbove, cellWidth, nearestIndex, planeOf, type Volume } from '../imaging/grid';
import { distance, vector, type Vec3 } from '../imaging/vector';
import { overlap, subtract, unite, unlessSame } from './clipping';
import { boundsOf, loopOf, signedArea, type Outline, type Point } from './loop';
import { withOutlines, type Slices } from './structure';
import { tracePlane } from './trace';

export interface Brush {
  readonly radiusMm: number;
  readonly isSphere: boolean;
  readonly erases: boolean;
  /** The brush acts only where the CT lies in this range. */
  readonly hounsfieldRange?: readonly [number, number];
  /** It adds nothing inside these structures. */
  readonly avoids: readonly Slices[];
}

const DIRECTIONS = range(0, 48).map((i): Point => [Math.cos((Math.PI * i) / 24), Math.sin((Math.PI * i) / 24)]);
const CRUMB_MM2 = 0.3;

/** Where a slice cuts the spheres at `centres`, as their convex hull. */
function footprint(centres: readonly Vec3[], radiusMm: number, zMm: number): Outline {
  const discs = centres
    .map(([x, y, z]) => ({ x, y, radius: Math.sqrt(radiusMm ** 2 - (z - zMm) ** 2) }))
    .filter(({ radius }) => radius > 0.2);
  if (discs.length === 0) return [];
  const outermostPoint = ([u, v]: Point): Point => {
    const { x, y, radius } = discs.reduce((a, b) =>
      b.x * u + b.y * v + b.radius > a.x * u + a.y * v + a.radius ? b : a,
    );
    return [x + radius * u, y + radius * v];
  };
  return [loopOf(DIRECTIONS.map(outermostPoint))];
}

function withinRange(dab: Outline, ct: Volume<Int16Array>, slice: number, [low, high]: readonly number[]): Outline {
  const { grid } = ct;
  const [minX, minY, maxX, maxY] = boundsOf(dab);
  const spareMm = 2 * Math.max(cellWidth(grid.x), cellWidth(grid.y));
  const plane = {
    x: cropAxis(grid.x, minX - spareMm, maxX + spareMm),
    y: cropAxis(grid.y, minY - spareMm, maxY + spareMm),
  };
  const [left, top, pixels] = [
    firstAtOrAbove(grid.x, minX - spareMm),
    firstAtOrAbove(grid.y, minY - spareMm),
    planeOf(ct, slice),
  ];
  const field = new Float32Array(plane.x.length * plane.y.length).map((_, i) => {
    const value = pixels[(top + Math.floor(i / plane.x.length)) * grid.x.length + left + (i % plane.x.length)];
    return Math.min(value - low, high - value) + 0.5;
  });
  return overlap(dab, tracePlane(field, plane, 0));
}

/** The structure after the brush has moved from one point to another. A flat brush stays on the slice through `to`. */
export function brushed(slices: Slices, ct: Volume<Int16Array>, from: Vec3, to: Vec3, brush: Brush): Slices {
  const { z } = ct.grid;
  const steps = from[2] === to[2] ? 1 : Math.ceil((4 * distance(from, to)) / brush.radiusMm);
  const centres = range(0, steps + 1).map((i) => vector((a) => from[a] + ((to[a] - from[a]) * i) / steps));
  const reached = brush.isSphere
    ? range(
        firstAtOrAbove(z, Math.min(from[2], to[2]) - brush.radiusMm),
        firstAtOrAbove(z, Math.max(from[2], to[2]) + brush.radiusMm),
      )
    : [nearestIndex(z, to[2])];
  return withOutlines(
    slices,
    reached.map((slice) => {
      const before = slices.get(slice) ?? [];
      let dab = footprint(centres, brush.radiusMm, z[slice]);
      if (brush.hounsfieldRange && dab.length > 0) dab = withinRange(dab, ct, slice, brush.hounsfieldRange);
      if (!brush.erases)
        for (const other of brush.avoids) if (other.has(slice)) dab = subtract(dab, other.get(slice) ?? []);
      const after = brush.erases ? subtract(before, dab) : unite(before, dab);
      const changed = unlessSame(before, after);
      return [slice, changed === before ? before : after.filter((loop) => Math.abs(signedArea(loop)) > CRUMB_MM2)];
    }),
  );
}
