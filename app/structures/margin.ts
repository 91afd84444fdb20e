import { clamp, range } from '../collections';
import { cropAxis, firstAtOrAbove, padBox, planeSize, type Box, type Grid } from '../imaging/grid';
import { intersection, union } from './booleans';
import { subtract, swept } from './clipping';
import { depthField, fieldPlane, outlineOfField, type Plane } from './distance-field';
import { loopOf, type Outline, type Point } from './loop';
import { boxOfSlices, slicesFrom, type Slices } from './structure';

export const SIDES = ['left', 'right', 'anterior', 'posterior', 'superior', 'inferior'] as const;
export type MarginsMm = Readonly<Record<(typeof SIDES)[number], number>>;

export const MAX_MARGIN_MM = 100;

export const uniformMargins = (mm: number): MarginsMm => ({
  left: mm,
  right: mm,
  anterior: mm,
  posterior: mm,
  superior: mm,
  inferior: mm,
});

/** Distances are kept this far beyond the margin, so that outlines this far apart on neighbouring slices still blend. */
const BLEND_REACH_MM = 8;
const BRUSH_POINTS = 64;

/** A slice's depth field as it is, and after the whole in-plane margin. A share of the margin lies between them. */
type Fields = readonly [plain: Float32Array, grown: Float32Array];

function mirroredMargins(margins: MarginsMm): MarginsMm {
  const { left, right, anterior, posterior, superior, inferior } = margins;
  return { left: right, right: left, anterior: posterior, posterior: anterior, superior: inferior, inferior: superior };
}

function brushOf({ left, right, anterior, posterior }: MarginsMm): Point[] {
  return range(0, BRUSH_POINTS).map((i) => {
    const [x, y] = [Math.cos((2 * Math.PI * i) / BRUSH_POINTS), Math.sin((2 * Math.PI * i) / BRUSH_POINTS)];
    return [x * Math.max(x > 0 ? left : right, 1e-3), y * Math.max(y > 0 ? posterior : anterior, 1e-3)];
  });
}

/** With `sign` -1 these are the fields of everything outside the outline. */
function fieldsOf(outline: Outline, sign: number, margins: MarginsMm, plane: Plane, box: Box): Fields {
  const inPlane = [margins.left, margins.right, margins.anterior, margins.posterior];
  const mostMm = Math.max(...inPlane);
  const fieldOf = (loops: Outline): Float32Array =>
    depthField(loops, plane, mostMm + BLEND_REACH_MM).map((depth) => sign * depth);
  const plain = fieldOf(outline);
  if (inPlane.every((mm) => mm === mostMm)) return [plain, plain.map((depth) => depth + mostMm)];
  const { min, max } = padBox(box, 1);
  const frame = [
    loopOf([
      [min[0], min[1]],
      [max[0], min[1]],
      [max[0], max[1]],
      [min[0], max[1]],
    ]),
  ];
  const moved =
    sign > 0 ? swept(outline, brushOf(margins)) : subtract(frame, swept(subtract(frame, outline), brushOf(margins)));
  return [plain, fieldOf(moved).map((depth, i) => Math.min(depth, plain[i] + mostMm))];
}

function raise(out: Float32Array, [plainA, grownA]: Fields, [plainB, grownB]: Fields, t: number, share: number): void {
  const [a0, a1, b0, b1] = [(1 - t) * (1 - share), (1 - t) * share, t * (1 - share), t * share];
  for (let i = 0; i < out.length; i++) {
    const depth = a0 * plainA[i] + a1 * grownA[i] + b0 * plainB[i] + b1 * grownB[i];
    if (depth > out[i]) out[i] = depth;
  }
}

/** Heights that reach `zMm` through the margin's ellipsoid, each with the share of the in-plane margin left there. */
function levelsReaching(
  zMm: number,
  z: Float64Array,
  { superior, inferior }: MarginsMm,
): [zMm: number, share: number][] {
  const [low, high] = [Math.max(zMm - superior, z[0]), Math.min(zMm + inferior, z[z.length - 1])];
  const slices = [...cropAxis(z, low, high)];
  const between = slices.slice(1).flatMap((mm, i) => (mm - slices[i] > 1.5 ? [(mm + slices[i]) / 2] : []));
  // The ellipsoid narrows fastest at its poles, where the slices alone are too sparse.
  const nearPoles = [1, 0.96, 0.85].flatMap((part) => [zMm + part * (low - zMm), zMm + part * (high - zMm)]);
  return [...new Set([...slices, ...between, ...nearPoles])].map((mm) => {
    const rise = mm === zMm ? 0 : (mm - zMm) / (mm < zMm ? superior : inferior);
    return [mm, Math.sqrt(Math.max(1 - rise * rise, 0))];
  });
}

/**
 * Grows or shrinks by an ellipsoid with its own radius on each side. The surface runs straight between slices, and
 * ends half way to the first empty one. The scan's end is not a surface, so nothing shrinks away from it.
 */
export function withMargin(slices: Slices, grid: Grid, marginsMm: MarginsMm, direction: 'grow' | 'shrink'): Slices {
  const box = boxOfSlices(slices, grid);
  const mostMm = Math.max(...Object.values(marginsMm));
  if (!box || mostMm === 0) return slices;
  // Shrinking is growing the outside, whose surface moves the opposite way.
  const [sign, margins] = direction === 'grow' ? [1, marginsMm] : [-1, mirroredMargins(marginsMm)];
  const reach = direction === 'grow' ? padBox(box, mostMm) : box;
  const plane = fieldPlane(reach, Math.max(0.75, mostMm / 12));
  const fields = new Map([...slices].map(([slice, outline]) => [slice, fieldsOf(outline, sign, margins, plane, box)]));

  function outlineAt(zMm: number): Outline {
    const field = new Float32Array(planeSize(plane)).fill(-mostMm - BLEND_REACH_MM);
    for (const [levelMm, share] of levelsReaching(zMm, grid.z, margins)) {
      const above = clamp(firstAtOrAbove(grid.z, levelMm), 1, grid.z.length - 1);
      const t = (levelMm - grid.z[above - 1]) / (grid.z[above] - grid.z[above - 1]);
      const [lower, upper] = [fields.get(above - 1), fields.get(above)];
      const nearer = Math.abs(t - 0.5) < 1e-6 ? (lower ?? upper) : t < 0.5 ? lower : upper;
      if (nearer) raise(field, lower ?? nearer, upper ?? nearer, t, share);
      else if (direction === 'shrink') return [];
    }
    return outlineOfField(sign > 0 ? field : field.map((depth) => -depth), plane);
  }

  const reached = range(firstAtOrAbove(grid.z, reach.min[2]) - 1, firstAtOrAbove(grid.z, reach.max[2]) + 2).filter(
    (k) => k in grid.z,
  );
  const result = slicesFrom(reached.map((slice) => [slice, outlineAt(grid.z[slice])]));
  // Tracing rounds sharp corners a little. A margin must never cut into what it grew from.
  return direction === 'grow' ? union(result, slices) : intersection(result, slices);
}
