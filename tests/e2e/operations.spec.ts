import { expect } from '@playwright/test';
import { difference, intersection, union } from '../../app/structures/booleans';
import { boundsOf, contains, loopOf } from '../../app/structures/loop';
import { boxOfSlices } from '../../app/structures/structure';
import { circlePoints, prism, sphere, sphereCc, structure } from '../support/shapes';
import { PROSTATE, STRUCTURES, cc, expectNear, grid, movedSlices, series, test } from './fixtures';

const RECTUM = sphere(grid, 20, [0, 25, 0]);
const SHELL = difference(sphere(grid, 18, [-55, 40, 0]), sphere(grid, 8, [-55, 40, 0]));
const RIPPLED = prism(18, 22, [
  loopOf(circlePoints(15).map(([x, y], i) => [60 + x * (i % 6 < 3 ? 1.1 : 0.9), 50 + y * (i % 6 < 3 ? 1.1 : 0.9)])),
]);

test.use({
  structures: {
    list: [
      structure('Rectum', RECTUM),
      ...STRUCTURES,
      structure('Bowel', union(SHELL, sphere(grid, 6, [-55, -20, 0]))),
      structure('Spacer', RIPPLED),
    ],
  },
});

const fill = (w, label, value) => w.page.getByLabel(label).fill(String(value));

test('a uniform margin, from the keyboard alone', async ({ w }) => {
  await w.press('m', '7', 'Enter');
  await expect(w.row('Prostate_PRV')).toBeVisible();
  expectNear(cc((await w.exported(series)).Prostate_PRV) / sphereCc(27), 1, 0.02);
});

test('a preview changes nothing until applied', async ({ w }) => {
  await w.modify('Margin');
  await expect(w.page.getByText(/Prostate_PRV: 6\d\.\d cc/)).toBeVisible();
  await w.press('Escape');
  await expect(w.button('Undo')).toBeDisabled();
  expect(Object.keys(await w.exported(series))).toHaveLength(5);
});

test('six margins shrink a structure in place', async ({ w }) => {
  await w.modify('Margin');
  await w.page.getByLabel('Shrink').check();
  await w.page.getByLabel('Uniform').uncheck();
  for (const [side, mm] of Object.entries({ left: 2, right: 4, anterior: 6, posterior: 0, superior: 0, inferior: 0 }))
    await fill(w, side, mm);
  await w.page.getByLabel('Into').selectOption({ label: 'Prostate' });
  await w.apply();
  expectNear(boundsOf((await w.exported(series)).Prostate.slices.get(20)), [-16, -14, 18, 20], 0.4);
});

test('union, subtraction and intersection', async ({ w }) => {
  const expected = { union, subtraction: difference, intersection };
  for (const kind of Object.keys(expected)) {
    await w.select('Prostate');
    await w.modify('Combine');
    await w.page.getByLabel('Combination').selectOption(kind);
    await w.page.getByLabel('Add a source').selectOption({ label: 'Rectum' });
    await fill(w, 'New name', kind);
    await w.apply();
  }
  const exported = await w.exported(series);
  const lensCc = (Math.PI * (4 * 20 + 25) * (2 * 20 - 25) ** 2) / 12_000;
  expectNear(
    Object.keys(expected).map((kind) => cc(exported[kind])),
    [2 * sphereCc(20) - lensCc, sphereCc(20) - lensCc, lensCc],
  );
  expect(contains(exported.subtraction.slices.get(20), [0, -10])).toBe(true);
});

test('wall and ring', async ({ w }) => {
  await w.modify('Wall');
  await w.apply();
  await w.select('Prostate');
  await w.modify('Ring');
  await fill(w, 'Thickness', 6);
  await w.apply();
  const { Prostate_Wall, zRing } = await w.exported(series);
  const radii = ({ slices }) =>
    slices
      .get(20)
      .map((loop) => boundsOf([loop])[2])
      .sort((a, b) => a - b);
  expectNear([...radii(Prostate_Wall), ...radii(zRing)], [17, 20, 25, 31], 0.2);
});

test('keep the largest piece, then fill holes', async ({ w }) => {
  await w.select('Bowel');
  await w.modify('Keep the largest piece');
  await w.apply();
  expectNear(cc((await w.exported(series)).Bowel), cc({ slices: SHELL }), 0.01);
  await w.modify('Fill holes');
  await w.apply();
  expectNear(cc((await w.exported(series)).Bowel), sphereCc(18));
});

test('smooth', async ({ w }) => {
  await w.select('Spacer');
  await w.modify('Smooth');
  await w.apply();
  expectNear(boundsOf((await w.exported(series)).Spacer.slices.get(20)), [45, 35, 75, 65]);
});

test('resolving overlaps trims the rectum, though it is listed before the prostate', async ({ w }) => {
  await w.modify('Resolve overlaps');
  await w.apply();
  const { Prostate, Rectum } = await w.exported(series);
  expect(movedSlices(PROSTATE, Prostate.slices)).toEqual([]);
  expectNear(cc(Rectum), cc({ slices: difference(RECTUM, PROSTATE) }), 0.01);
});

test('a PTV from the template follows its recipe, shows when it is stale, and updates', async ({ w }) => {
  await w.press('Control+t');
  await w.button('Add its missing structures').click();
  const derivePtv = async () => {
    await w.select('PTV');
    await w.press('u');
    await w.apply();
    const { min, max } = boxOfSlices((await w.exported(series)).PTV.slices, grid);
    return [min[0], min[1], max[0], max[1]];
  };
  expectNear(await derivePtv(), [-27, -27, 27, 25], 0.2);
  await expect(w.page.getByText('= CTV + 7 mm, 5 mm posterior')).toBeVisible();

  await w.select('Prostate');
  await w.press('b');
  await w.drag([
    [10, 0],
    [30, 0],
  ]);
  for (const name of ['CTV', 'PTV']) await expect(w.row(name)).toContainText('stale');
  await w.button('Export').click();
  await expect(w.page.getByRole('dialog')).toContainText('must be mended first');
  await w.button('Go back').click();
  expectNear(await derivePtv(), [-27, -27, 42, 25]);
  await expect(w.page.getByText('stale')).toHaveCount(0);
});
