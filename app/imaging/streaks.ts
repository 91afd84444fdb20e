import { range, toShared } from '../collections';
import { cropAxis, evenAxis, firstAtOrAbove, indexAt, planeOf, type Box, type Grid, type Volume } from './grid';
import { resample } from './resample';

const RAYS = 360;
/** A ray is compared with the mean of this many on each side. */
const NEIGHBOURS = 12;
const RADII_MM = evenAxis(34, 2, 104);
const RING_SAMPLES = 8;
const SOFT_HU = { least: -330, most: 200 };
const AIR_HU = -650;
const LEAST_SAMPLES = 20;
const PASSES = 2;

type Centre = readonly [number, number];
/** Ray by ray, the densities at `RADII_MM` from the metal. What is not soft tissue is NaN. */
type Polar = readonly Float64Array[];

/** How a streak fades with distance from the metal. */
const fading = (radiusMm: number): number => 1 / (Math.max(radiusMm, RADII_MM[0]) + 15);

function medianOf(values: readonly number[]): number {
  const known = Float64Array.from(values.filter((value) => !Number.isNaN(value))).sort();
  return known.length < LEAST_SAMPLES ? 0 : known[known.length >> 1];
}

function polarOf(plane: Int16Array, { x, y }: Grid, centre: Centre): Polar {
  const pixelOf = (axis: Float64Array, mm: number): number => Math.round((mm - axis[0]) / (axis[1] - axis[0]));
  return range(0, RAYS).map((ray) => {
    const [cos, sin] = [Math.cos((2 * Math.PI * ray) / RAYS), Math.sin((2 * Math.PI * ray) / RAYS)];
    return RADII_MM.map((mm) => {
      const column = pixelOf(x, centre[0] + mm * cos);
      const value = plane[pixelOf(y, centre[1] + mm * sin) * x.length + column];
      return column >= 0 && column < x.length && value > SOFT_HU.least && value < SOFT_HU.most ? value : NaN;
    });
  });
}

/** How much brighter each ray is than its neighbours. Anatomy seldom lies along a ray, so a median along it passes that over. */
function streaksIn(polar: Polar): number[] {
  function excessAt(ray: number, r: number): number {
    let [total, count] = [0, 0];
    for (let other = ray - NEIGHBOURS; other <= ray + NEIGHBOURS; other++) {
      const value = polar[(other + RAYS) % RAYS][r];
      if (Number.isNaN(value)) continue;
      total += value;
      count++;
    }
    return count > NEIGHBOURS ? (polar[ray][r] - total / count) / fading(RADII_MM[r]) : NaN;
  }
  return polar.map((own, ray) =>
    medianOf(Array.from(own, (value, r) => (Number.isNaN(value) ? NaN : excessAt(ray, r)))),
  );
}

/** How much brighter each ring is than on the slice above, which is clean or has been cleaned. */
function shadingIn(polar: Polar, above: Polar): number[] {
  return range(0, RADII_MM.length / RING_SAMPLES).map((ring) => {
    const radii = range(ring * RING_SAMPLES, (ring + 1) * RING_SAMPLES);
    return medianOf(polar.flatMap((own, ray) => radii.map((r) => own[r] - above[ray][r])));
  });
}

function subtract(
  plane: Int16Array,
  { x, y }: Grid,
  centre: Centre,
  errorAt: (ray: number, radiusMm: number) => number,
): void {
  for (let i = 0; i < plane.length; i++) {
    if (plane[i] < AIR_HU) continue;
    const [dx, dy] = [x[i % x.length] - centre[0], y[Math.floor(i / x.length)] - centre[1]];
    const ray = Math.round((Math.atan2(dy, dx) / (2 * Math.PI) + 1) * RAYS) % RAYS;
    plane[i] = Math.round(plane[i] - errorAt(ray, Math.sqrt(dx * dx + dy * dy)));
  }
}

function centreOfMetal(scan: Volume, { min, max }: Box, zMm: number, metalHu: number): Centre | undefined {
  const [x, y] = [cropAxis(scan.grid.x, min[0], max[0]), cropAxis(scan.grid.y, min[1], max[1])];
  let [sumX, sumY, count] = [0, 0, 0];
  resample(scan, { x, y, z: Float64Array.of(zMm) }).data.forEach((value, i) => {
    if (value > metalHu) [sumX, sumY, count] = [sumX + x[i % x.length], sumY + y[Math.floor(i / x.length)], count + 1];
  });
  return count > 0 ? [sumX / count, sumY / count] : undefined;
}

/** A copy of the scan with less of the streaks and the shade that the metal in each box casts around it. */
export function withoutStreaks<T extends Volume<Int16Array>>(scan: T, boxes: readonly Box[], metalHu: number): T {
  if (boxes.length === 0) return scan;
  const [{ grid }, cleaned] = [scan, { ...scan, data: toShared(scan.data) }];
  const ringsMm = RADII_MM.filter((_, r) => r % RING_SAMPLES === RING_SAMPLES / 2);
  for (const box of boxes) {
    for (const zMm of cropAxis(grid.z, box.min[2], box.max[2]).reverse()) {
      const [slice, centre] = [firstAtOrAbove(grid.z, zMm), centreOfMetal(scan, box, zMm, metalHu)];
      if (!centre) continue;
      const plane = planeOf<Int16Array>(cleaned, slice);
      for (let pass = 0; pass < PASSES; pass++) {
        const streaks = streaksIn(polarOf(plane, grid, centre));
        subtract(plane, grid, centre, (ray, radiusMm) => streaks[ray] * fading(radiusMm));
      }
      if (slice === grid.z.length - 1) continue;
      const shading = shadingIn(
        polarOf(plane, grid, centre),
        polarOf(planeOf<Int16Array>(cleaned, slice + 1), grid, centre),
      );
      subtract(plane, grid, centre, (_, radiusMm) => {
        const ring = indexAt(ringsMm, radiusMm);
        return shading[Math.floor(ring)] + (ring % 1) * (shading[Math.ceil(ring)] - shading[Math.floor(ring)]);
      });
    }
  }
  return cleaned;
}
