import { expect } from '@playwright/test';
import { intersection } from '../../app/structures/booleans';
import { areaMm2 } from '../../app/structures/clipping';
import { boundsOf, contains } from '../../app/structures/loop';
import { circlePoints } from '../support/shapes';
import { BLADDER, PROSTATE, cc, expectNear, movedSlices, series, test } from './fixtures';

const prostate = async (w) => (await w.exported(series)).Prostate.slices;
const DISC = 400 * Math.PI;

test('the brush adds from inside, and every other slice keeps its points', async ({ w }) => {
  await w.press('b');
  await w.drag([
    [10, 0],
    [30, 0],
  ]);
  const { Prostate, Bladder } = await w.exported(series);
  expectNear(boundsOf(Prostate.slices.get(20)), [-20, -20, 35, 20]);
  expect(movedSlices(PROSTATE, Prostate.slices)).toEqual([20]);
  expect(movedSlices(BLADDER, Bladder.slices)).toEqual([]);
  expect([Prostate.generation, Bladder.generation]).toEqual(['SEMIAUTOMATIC', 'AUTOMATIC']);
  await expect(w.page.getByRole('slider', { name: 'Slices' })).toHaveAttribute('aria-valuetext', /13 slices, 1 edited/);
});

test('the brush erases from outside, and Shift inverts it', async ({ w }) => {
  await w.press('b');
  await w.drag([
    [30, 0],
    [15, 0],
  ]);
  await w.holding('Shift', async () => {
    await w.click([-8, 0]);
    await w.click([0, 40]);
  });
  const outline = (await prostate(w)).get(20);
  expect(
    [
      [12, 0],
      [8, 0],
      [-8, 0],
      [0, 40],
    ].map((point) => contains(outline, point)),
  ).toEqual([false, true, false, true]);
});

test('the wheel and keys size the brush in millimetres', async ({ w }) => {
  await w.press('b', ']', ']', ']', '[');
  await w.hover([0, 0]);
  await w.holding('Shift', () => w.page.mouse.wheel(0, -100));
  await expect(w.page.getByLabel('Diameter')).toHaveText('13 mm');
  await w.click([19, 0]);
  expectNear(boundsOf((await prostate(w)).get(20))[2], 25.5, 0.4);
  await w.press('a', 'a', 'a');
});

test('the 3D brush is a sphere, in the sagittal and coronal views too', async ({ w }) => {
  await w.press('b', 't');
  await w.click([18, 0]);
  await w.press('t');
  expect(movedSlices(PROSTATE, await prostate(w))).toEqual([19, 20, 21]);
  await w.drag(
    [
      [0, 10],
      [0, 30],
    ],
    { plane: 'sagittal' },
  );
  await w.drag(
    [
      [-40, -9],
      [-15, -9],
    ],
    { plane: 'coronal' },
  );
  const slices = await prostate(w);
  expect(Math.max(...slices.keys())).toBe(31);
  expectNear(boundsOf(slices.get(28)), [-5, -5, 5, 5], 1);
  expect([contains(slices.get(17), [-14, 0]), contains(slices.get(17), [14, 0])]).toEqual([false, true]);
});

test('the brush keeps within an HU range and out of chosen structures', async ({ w }) => {
  await w.press('b');
  const toggleLimits = async () => {
    await w.page.getByRole('button', { name: /^Limits/ }).click();
    await w.page.getByLabel('Keep within an HU range').click();
    await w.page.getByRole('checkbox', { name: 'Bladder' }).click();
    await w.press('Escape');
  };
  await toggleLimits();
  await w.drag([
    [10, 0],
    [55, 0],
  ]);
  await w.drag([
    [0, -10],
    [0, -45],
  ]);
  const slices = await prostate(w);
  expectNear(boundsOf(slices.get(20))[2], 39.8, 0.3);
  expect(contains(slices.get(20), [0, -26])).toBe(true);
  expect(cc({ slices: intersection(slices, BLADDER) })).toBeLessThan(0.001);
  await toggleLimits();
});

test('the pen draws a loop and cuts a hole, freehand', async ({ w }) => {
  await w.press('f');
  await w.drag(circlePoints(10, [50, 40], 24), { steps: 1 });
  await w.drag(circlePoints(8, [0, 0], 24), { steps: 1 });
  const outline = (await prostate(w)).get(20);
  expect(outline).toHaveLength(3);
  expectNear(areaMm2(outline), DISC + Math.PI * (100 - 64), 8);
});

test('the pen redraws part of an outline, freehand or click by click', async ({ w }) => {
  await w.press('f');
  await w.drag([
    [15, -14],
    [32, -14],
    [32, 14],
    [15, 14],
  ]);
  for (const point of [
    [-12, -16],
    [-12, 0],
    [-12, 16],
  ])
    await w.click(point);
  await w.press('Enter');
  const outline = (await prostate(w)).get(20);
  expect(outline).toHaveLength(1);
  expectNear(boundsOf(outline), [-12, -20, 32, 20]);
});

test('a clicked pen loop closes on its first point, and Escape drops one', async ({ w }) => {
  await w.press('f');
  for (const point of [
    [30, 30],
    [50, 30],
    [50, 50],
    [30, 50],
    [30, 30],
    [-50, 30],
    [-30, 30],
    [-30, 50],
  ])
    await w.click(point);
  await w.press('Escape');
  expectNear(areaMm2((await prostate(w)).get(20)), DISC + 400, 12);
});

test('one pull deforms several slices, less with distance', async ({ w }) => {
  await w.press('d');
  await w.drag([
    [20, 0],
    [28, 0],
  ]);
  const slices = await prostate(w);
  const gain = (k) => boundsOf(slices.get(k))[2] - boundsOf(PROSTATE.get(k))[2];
  expectNear(gain(20), 8);
  expect(gain(22)).toBeGreaterThan(gain(24));
  expect(gain(24)).toBeGreaterThan(0.5);
  expect(movedSlices(PROSTATE, slices)).toEqual([15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25]);
});

test('move shifts one slice, or in 3D all', async ({ w }) => {
  await w.press('g');
  await w.drag([
    [0, 0],
    [10, 5],
  ]);
  await w.press('t');
  await w.drag([
    [0, 0],
    [0, 20],
  ]);
  await w.press('t');
  const slices = await prostate(w);
  expectNear(boundsOf(slices.get(20)), [-10, 5, 30, 45]);
  expectNear(boundsOf(slices.get(24)), [-16, 4, 16, 36]);
});

test('keys clear a slice, copy a neighbour and trim', async ({ w }) => {
  await w.press('x', 'w', 'Shift+W', 'w', 'w', 'Shift+S', 'Shift+E');
  await w.goToSlice(16);
  await w.press('Shift+D');
  const slices = await prostate(w);
  expect([...slices.keys()]).toEqual([16, 17, 18, 19, 21, 22, 23]);
  for (const k of [21, 23]) expect(slices.get(k)).toEqual(slices.get(22));
});

test('interpolation fills empty slices, and again between corrections', async ({ w }) => {
  await w.press('Control+n');
  await w.page.keyboard.type('Spacer\n');
  await w.press('f');
  for (const [slice, radius] of [
    [20, 10],
    [28, 18],
  ]) {
    await w.goToSlice(slice);
    await w.drag(circlePoints(radius, [0, 50], 24), { steps: 1 });
  }
  await w.press('i');
  await w.apply();
  expectNear(boundsOf((await w.exported(series)).Spacer.slices.get(24)), [-14, 36, 14, 64]);

  await w.goToSlice(24);
  await w.press('g');
  await w.drag([
    [0, 50],
    [20, 50],
  ]);
  await w.press('Shift+I');
  await w.apply();
  expectNear(boundsOf((await w.exported(series)).Spacer.slices.get(22)), [-2, 38, 22, 62]);
});

test('undo and redo return to the slice concerned, over 200 steps', async ({ w }) => {
  await w.press('x');
  await w.goToSlice(30);
  await w.press(...Array(210).fill('l'));
  await w.press(...Array(211).fill('Control+z'));
  expect(await w.slice()).toBe(20);
  expect(movedSlices(PROSTATE, await prostate(w))).toEqual([]);
  await w.press('w', 'Control+Shift+z');
  expect(await w.slice()).toBe(20);
  expect(movedSlices(PROSTATE, await prostate(w))).toEqual([20]);
});

test('nothing changes a locked or hidden structure, and Escape drops a stroke', async ({ w }) => {
  await w.press('b');
  for (const [key, remark] of [
    ['l', 'is locked'],
    ['Shift+H', 'is hidden'],
  ]) {
    await w.press(key);
    await w.drag([
      [10, 0],
      [30, 0],
    ]);
    await w.press('x');
    await expect(w.page.getByText(remark)).toBeVisible();
    await w.press(key);
  }
  await w.drag(
    [
      [10, 0],
      [30, 0],
    ],
    { release: false },
  );
  await w.press('Escape');
  await w.page.mouse.up();
  expect(movedSlices(PROSTATE, await prostate(w))).toEqual([]);
});
