import { expect, it } from 'vitest';
import { compareStructures } from '../../app/review/metrics';
import { circle, evenGrid, prism, rectangle, sphere, unevenGrid } from '../support/shapes';

const grid = evenGrid(1);
const block = (left, right) => prism(40, 59, [rectangle(left - 0.5, -10.5, right - 0.5, 9.5)]);

it('a structure agrees wholly with itself', () => {
  expect(compareStructures(block(0, 20), block(0, 20), grid)).toMatchObject({
    dice: 1,
    asdMm: 0,
    hd95Mm: 0,
    surfaceDice: 1,
    addedPathMm: 0,
    referenceCc: 8,
  });
});

it('a block within one twice as long', () => {
  const metrics = compareStructures(block(0, 40), block(0, 20), grid);
  expect(metrics).toMatchObject({ dice: 2 / 3, sensitivity: 0.5, ppv: 1, hd95Mm: 20 });
  // On each of 20 slices: the far end, and both long sides but for their first 2 mm.
  expect(metrics.addedPathMm / (20 * (20 + 2 * 18))).toBeCloseTo(1, 1);
});

it('concentric spheres 5 mm apart', () => {
  const [outer, inner] = [sphere(grid, 25), sphere(grid, 20)];
  const metrics = compareStructures(outer, inner, grid);
  expect(metrics.dice).toBeCloseTo((2 * 20 ** 3) / (20 ** 3 + 25 ** 3), 2);
  expect(Math.abs(metrics.asdMm - 5)).toBeLessThan(0.35);
  expect(Math.abs(metrics.hd95Mm - 5)).toBeLessThan(0.5);
  expect([metrics.surfaceDice, compareStructures(outer, inner, grid, 6).surfaceDice]).toEqual([0, 1]);
});

it('slices count by their width', () => {
  // Slices 3, 4 and 5 are 3.5, 2.5 and 4 mm wide.
  expect(compareStructures(prism(3, 5, [circle(9)]), prism(4, 4, [circle(9)]), unevenGrid()).sensitivity).toBeCloseTo(
    0.25,
    6,
  );
});

it('an empty structure scores nothing, and has no distance', () => {
  const metrics = compareStructures(block(0, 20), new Map(), grid);
  expect(metrics).toMatchObject({ dice: 0, surfaceDice: 0, asdMm: NaN });
  expect(metrics.addedPathMm).toBeCloseTo(20 * 80);
});
