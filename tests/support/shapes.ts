import fc from 'fast-check';
import { evenAxis } from '../../app/imaging/grid';
import { loopOf } from '../../app/structures/loop';
import { slicesFrom } from '../../app/structures/structure';

export const evenGrid = (stepMm = 3, pixelMm = 1) => ({
  x: evenAxis(-64 * pixelMm, pixelMm, 129),
  y: evenAxis(-64 * pixelMm, pixelMm, 129),
  z: evenAxis(-60, stepMm, Math.floor(120 / stepMm) + 1),
});

/** Slices 2, 3 and 5 mm apart in turn. */
export const unevenGrid = () => ({
  ...evenGrid(),
  z: Float64Array.from({ length: 37 }, (_, k) => -60 + 10 * Math.floor(k / 3) + [0, 2, 5][k % 3]),
});

export const circlePoints = (radius, [x, y] = [0, 0], count = 120) =>
  Array.from({ length: count }, (_, i) => [
    x + radius * Math.cos((2 * Math.PI * i) / count),
    y + radius * Math.sin((2 * Math.PI * i) / count),
  ]);

export const circle = (...args) => loopOf(circlePoints(...args));

export const rectangle = (left, top, right, bottom) =>
  loopOf([
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ]);

export const sphere = (grid, radius, [x, y, z] = [0, 0, 0]) =>
  slicesFrom(
    Array.from(grid.z, (mm, k) => [
      k,
      Math.abs(mm - z) < radius - 0.01 ? [circle(Math.sqrt(radius ** 2 - (mm - z) ** 2), [x, y])] : [],
    ]),
  );

export const prism = (first, last, outline) =>
  slicesFrom(Array.from({ length: last - first + 1 }, (_, i) => [first + i, outline]));

export const sphereCc = (radius) => ((4 / 3) * Math.PI * radius ** 3) / 1000;

export const structure = (name, slices, more = {}) => ({
  name,
  slices,
  colour: [255, 99, 112],
  type: 'ORGAN',
  generation: 'AUTOMATIC',
  generatedBy: '',
  codes: [],
  marks: [],
  ...more,
});

const mm = fc.integer({ min: -40_000, max: 40_000 }).map((microns) => microns / 1000);

/** Any outline at all: loops may cross themselves and each other. */
export const anyOutline = fc.array(
  fc.uniqueArray(fc.tuple(mm, mm), { minLength: 3, maxLength: 9, selector: String }).map(loopOf),
  { minLength: 1, maxLength: 3 },
);

export const anySlices = fc
  .array(fc.tuple(fc.integer({ min: 0, max: 3 }), anyOutline), { maxLength: 4 })
  .map(slicesFrom);
