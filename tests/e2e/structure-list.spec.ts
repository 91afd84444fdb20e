import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { writeRtstruct } from '../../app/dicom/rtstruct-writer';
import { phantom, writeCase } from '../support/phantom';
import { sphere, structure } from '../support/shapes';
import { BLADDER, grid, movedSlices, series, test } from './fixtures';

async function importing(w, keys, structures, ct = series) {
  writeFileSync(join(w.folder, 'other.dcm'), writeRtstruct(structures, ct).bytes);
  await w.willChoose(join(w.folder, 'other.dcm'));
  await w.press(keys);
}

test('duplicate, rename with advice, colour, type and delete reach the export', async ({ w }) => {
  await w.press('e', 'Control+d', 'F2');
  await w.page.keyboard.type('penile bulb\n');
  await w.button('Use PenileBulb').click();
  await w.page.getByLabel('Colour').fill('#102030');
  await w.page.getByLabel('Type').selectOption('AVOIDANCE');
  await w.select('Prostate');
  await w.button('Delete structure').click();
  const exported = await w.exported(series);
  expect(Object.keys(exported)).toEqual(['Bladder', 'PenileBulb']);
  expect(exported.PenileBulb).toMatchObject({ colour: [16, 32, 48], type: 'AVOIDANCE' });
  expect(movedSlices(BLADDER, exported.PenileBulb.slices)).toEqual([]);
  await expect(w.row('Bladder')).toContainText('65.');
  await w.press('Control+z');
  await expect(w.row('Prostate')).toHaveAttribute('aria-current', 'true');
});

test('an import to edit adds structures and their points', async ({ w }) => {
  const marks = [{ kind: 'POINT', points: [[1, 2, 30]] }];
  await importing(w, 'Control+i', [
    structure('Prostate', BLADDER),
    structure('Iso', new Map(), { type: 'ISOCENTER', marks }),
  ]);
  await w.row('Iso').dblclick();
  expect(await w.slice()).toBe(30);
  const exported = await w.exported(series);
  expect(Object.keys(exported)).toEqual(['Prostate', 'Bladder', 'Prostate_2', 'Iso']);
  expect(exported.Iso).toMatchObject({ type: 'ISOCENTER', marks });
});

test('a reference shows metrics that follow edits, and is not exported', async ({ w }) => {
  await importing(w, 'Control+Shift+i', [structure('Prostata', sphere(grid, 25))]);
  const metrics = w.page.getByLabel('Against the reference');
  await expect(metrics).toContainText(/Dice0\.6[78]/);
  await w.press('Shift+E');
  await expect(metrics).toContainText(/Dice0\.44/);
  expect(Object.keys(await w.exported(series))).toEqual(['Prostate', 'Bladder']);
});

test('bad input names its cause and loses nothing', async ({ w }) => {
  await w.press('x');
  await importing(
    w,
    'Control+i',
    [structure('A', BLADDER)],
    phantom(grid, () => 0),
  );
  await expect(w.page.getByRole('alert')).toContainText('another frame of reference');
  mkdirSync(join(w.folder, 'empty'));
  await w.willChoose(join(w.folder, 'empty'));
  await w.press('Control+o');
  await expect(w.page.getByRole('alert')).toContainText('empty: no CT slices found');
  expect((await w.exported(series)).Prostate.slices.has(20)).toBe(false);
});

test('a dropped folder opens, and two series in it get a choice', async ({ w }) => {
  const folder = join(w.folder, 'two');
  for (const PatientID of ['ONE', '<b>TWO</b>'])
    writeCase(
      join(folder, String(PatientID.length)),
      phantom(grid, () => 0, { PatientID }),
    );
  const session = await w.page.context().newCDPSession(w.page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 400,
      y: 400,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  }
  await w.page.getByRole('button', { name: '<b>TWO</b>' }).click();
  await expect(w.page.getByLabel('Patient', { exact: true })).toContainText('ID <b>TWO</b>');
  await w.idle();
});
