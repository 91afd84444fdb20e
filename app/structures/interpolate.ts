import { range } from '../collections';
import { blended } from '../imaging/filters';
import type { Grid } from '../imaging/grid';
import { depthField, fieldPlane, outlineOfField } from './distance-field';
import { boundsOf, centreOf, translated, type Outline, type Point } from './loop';
import { withOutlines, type Slices } from './structure';

/**
 * Shape-based interpolation (Raya and Udupa 1990): blends two distance fields. Outlines with equally many loops are centred first,
 * so that a shape which moves between the slices travels instead of fading out and in.
 */
function blender(from: Outline, to: Outline): (t: number) => Outline {
  const travels = from.length === to.length;
  const [start, end] = [from, to].map((outline): Point => (travels ? centreOf(outline) : [0, 0]));
  const [a, b] = [translated(from, [-start[0], -start[1]]), translated(to, [-end[0], -end[1]])];
  const [minX, minY, maxX, maxY] = boundsOf([...a, ...b]);
  const plane = fieldPlane({ min: [minX, minY, 0], max: [maxX, maxY, 0] });
  const [first, second] = [a, b].map((outline) => depthField(outline, plane, Math.hypot(maxX - minX, maxY - minY)));
  return (t) => {
    const outline = outlineOfField(blended(first, second, t), plane);
    return translated(outline, [start[0] + t * (end[0] - start[0]), start[1] + t * (end[1] - start[1])]);
  };
}

/** Redraws every slice between neighbouring key slices that have outlines and are at most `longestGapMm` apart. */
export function interpolateBetween(
  slices: Slices,
  keySlices: Iterable<number>,
  { z }: Grid,
  longestGapMm = Infinity,
): Slices {
  const keys = [...keySlices].sort((a, b) => a - b);
  return withOutlines(
    slices,
    keys.slice(1).flatMap((upper, i) => {
      const lower = keys[i];
      const [from, to] = [slices.get(lower), slices.get(upper)];
      if (!from || !to || upper - lower < 2 || z[upper] - z[lower] > longestGapMm) return [];
      const blend = blender(from, to);
      return range(lower + 1, upper).map(
        (slice) => [slice, blend((z[slice] - z[lower]) / (z[upper] - z[lower]))] as const,
      );
    }),
  );
}
