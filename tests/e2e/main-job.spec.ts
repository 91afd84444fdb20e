import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { ORGANS } from '../../app/structures/organs';
import { trigone, trigoneJson } from '../support/cli';
import { Workstation } from './workstation';

let w;
test.beforeEach(async () => (w = await Workstation.launch()));
test.afterEach(async () => {
  await w.close();
  expect(w.errors).toEqual([]);
});

const data = process.env.TRIGONE_DATA;

test(`opens ${data ? 'pelvicref-005' : 'the sample, as TRIGONE_DATA is not set'}, auto-contours and exports`, async () => {
  const patient = data ? join(data, 'planning/pelvicref-005') : join(w.folder, 'sample');
  if (!data) trigone('sample', patient);
  await w.open(join(patient, 'CT'));
  await expect(w.page.getByLabel('Patient', { exact: true })).toContainText(data ? 'Pelvic-Ref-005' : 'SYNTHETIC');
  await w.autoContour();
  for (const name of [...ORGANS, 'External']) await expect(w.row(name)).toContainText(/\d cc/);
  await expect(w.page.getByText(/^Engine: \w+/)).toBeVisible();
  await expect(w.page.locator('[data-triangles]')).not.toHaveAttribute('data-triangles', '0');
  const scores = trigoneJson('compare', patient, join(patient, 'RS.dcm'), await w.export());
  await w.page.screenshot({ path: 'test-results/main-job.png' });
  for (const organ of ORGANS) expect(scores[organ].dice, organ).toBeGreaterThan(0.78);
});

test('on the sample, cancelling changes nothing, and a second run keeps edits unless told otherwise', async () => {
  await w.button('Try the synthetic sample patient').click();
  await w.button('Auto-contour').click();
  await w.button('Cancel').click();
  await expect(w.page.getByText('Auto-contouring was cancelled')).toBeVisible();
  await expect(w.page.getByText('No structures yet')).toBeVisible();

  await w.autoContour();
  const volume = w.row('Prostate').locator('.size');
  const automatic = await volume.innerText();
  await w.press('x');
  await expect(volume).not.toHaveText(automatic);
  const mine = await volume.innerText();
  for (const [answer, expected] of [
    ['Keep mine', mine],
    ['Replace those that are not locked', automatic],
  ]) {
    await w.press('F5');
    await w.button(answer).click({ timeout: 90_000 });
    await w.idle();
    await expect(volume).toHaveText(expected);
  }
  await w.press('Control+z');
  await expect(volume).toHaveText(mine);
});

test('the sample is one case, which opens again with its work', async () => {
  await w.button('Try the synthetic sample patient').click();
  await w.autoContour();
  await w.press('Control+l');
  await expect(w.cases).toHaveCount(1);
  await w.button('Try the synthetic sample patient').click();
  await expect(w.row('Prostate')).toContainText(/\d cc/);
});

test('quits cleanly in the middle of a run', async () => {
  const exited = new Promise((resolve) => w.app.process().on('exit', (code, signal) => resolve([code, signal])));
  await w.button('Try the synthetic sample patient').click();
  await w.button('Auto-contour').click();
  await expect(w.page.getByText(/Finding the organs|Drawing/)).toBeVisible();
  await w.close();
  expect(await exited).toEqual([0, null]);
  w = await Workstation.launch();
});

test('the forest engine can be chosen and cancelled, and shows its displacement field', async () => {
  await w.button('Try the synthetic sample patient').click();
  await w.button('Engine').click();
  await w.page.getByRole('menuitem', { name: 'forest engine' }).click();
  await expect(w.page.getByText('Engine: forest on CPU')).toBeVisible();
  await w.button('Auto-contour').click();
  await expect(w.page.getByText(/Predicting boundaries/)).toBeVisible();
  await w.button('Cancel').click();
  await expect(w.page.getByText('Auto-contouring was cancelled')).toBeVisible();

  await w.autoContour();
  for (const name of ORGANS) await expect(w.row(name)).toContainText(/\d cc/);
  const paintedShare = () =>
    w
      .view('axial')
      .locator('.structures')
      .evaluate((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return data.filter((value, i) => i % 4 === 3 && value > 60).length / (data.length / 4);
      });
  expect(await paintedShare()).toBeLessThan(0.1);
  await w.press('j');
  expect(await paintedShare()).toBeGreaterThan(0.4);
  await w.page.screenshot({ path: 'test-results/displacements.png' });
  expect(readFileSync(await w.export(), 'latin1')).toContain('Trigone forest engine');
});

test('the window asks nothing of the network', async () => {
  const log = test.info().outputPath('net-log.json');
  const other = await Workstation.launch({ args: [`--log-net-log=${log}`] });
  await other.button('Try the synthetic sample patient').click();
  await expect(other.view('axial')).toBeVisible();
  await other.close();
  const { events } = JSON.parse(readFileSync(log, 'utf8'));
  expect(events.flatMap(({ params }) => params?.url ?? [])).toEqual([]);
});
