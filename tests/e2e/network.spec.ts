import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { parseDicom } from '../../app/dicom/dataset';
import { hasProgram, trigone } from '../support/cli';
import { LOOPBACK, freePort, isListening, storescu } from '../support/network';
import { Workstation } from './workstation';

test("a clinic's day: received, guided, approved, sent, and caught by a late slice", async () => {
  test.skip(!hasProgram('storescu'), 'needs dcmtk');
  test.setTimeout(240_000);
  const w = await Workstation.launch();
  const [port, planningPort, planning] = [await freePort(), await freePort(), join(w.folder, 'planning')];
  const field = (label, value) => w.page.getByLabel(label, { exact: true }).fill(String(value));
  await w.choose('Settings', 'DICOM node');
  await w.page.getByLabel('Listen for C-STORE').check();
  await field('Address', LOOPBACK);
  await field('Port', port);
  await w.page.getByLabel('Complete after').fill('1');
  await w.button('Add a caller').click();
  await field("Caller's AE title", 'SCANNER');
  await w.button('Add a destination').click();
  for (const [part, value] of Object.entries({
    name: 'Planning',
    'AE title': 'TPS',
    host: LOOPBACK,
    port: planningPort,
  }))
    await field(`Destination's ${part}`, value);
  await w.button('Test').click();
  await expect(w.page.getByRole('dialog')).toContainText('ECONNREFUSED');
  expect(await isListening(port)).toBe(false);
  await w.button('Apply').click();
  await expect(w.page.getByText(/Listening as TRIGONE/)).toBeVisible();
  await w.page.screenshot({ path: 'test-results/network.png' });
  await w.button('Close').click();

  const data = process.env.TRIGONE_DATA;
  const ct = data ? join(data, 'planning/pelvicref-005/CT') : join(w.folder, 'sample', 'CT');
  if (!data) trigone('sample', join(w.folder, 'sample'));
  const heightOf = (path) => parseDicom(path, readFileSync(path)).numbers('ImagePositionPatient')[2];
  const files = readdirSync(ct)
    .map((name) => [join(ct, name), heightOf(join(ct, name))])
    .sort((a, b) => a[1] - b[1])
    .map(([path]) => path);
  expect(await storescu(port, files.slice(1))).toBe(true);
  await expect(w.cases).toHaveText([/Ready for review/], { timeout: 90_000 });
  await w.openCase();

  const [visited, review] = [new Set(), w.page.getByRole('region', { name: 'Review' })];
  const doubtful = async () => Number(/(\d+) doubtful/.exec(await review.innerText())[1]);
  const before = await doubtful();
  for (let step = 0; step < 3; step++) {
    await w.press('p');
    visited.add(await w.slice());
  }
  expect([visited.size, before - (await doubtful()) >= 3]).toEqual([3, true]);
  await w.idle();
  await w.page.screenshot({ path: 'test-results/guided.png' });
  await w.approveAll();

  await w.choose('More', 'Send');
  await w.button('Send anyway').or(w.button('Planning')).click();
  if (await w.button('Planning').isVisible()) await w.button('Planning').click();
  await expect(w.page.getByText(/Not sent.*ECONNREFUSED/)).toBeVisible();
  await w.press('Control+l');
  await expect(w.page.getByRole('list', { name: 'Failed sends' })).toContainText('has not reached Planning');
  mkdirSync(planning);
  const peer = spawn('storescp', ['-od', planning, String(planningPort)]);
  try {
    await expect.poll(() => isListening(planningPort)).toBe(true);
    await w.button('Retry').click();
    await expect(w.page.getByRole('list', { name: 'Failed sends' })).toHaveCount(0);
  } finally {
    peer.kill();
  }
  const received = readdirSync(planning).map((name) => parseDicom(name, readFileSync(join(planning, name))));
  expect(received.map((file) => file.text('ApprovalStatus'))).toEqual(['APPROVED']);

  await w.openCase();
  const volume = await w.row('Prostate').locator('.size').innerText();
  await storescu(port, files.slice(0, 1));
  await expect(w.page.getByText(/More slices of this CT are arriving/)).toBeVisible();
  await expect(w.page.getByLabel('approved')).toHaveCount(0);
  await expect(w.button('Undo').first()).toBeDisabled();
  await w.press('Control+l');
  await expect(w.cases).toHaveText([/New slices arrived.*take them in/], { timeout: 90_000 });
  await w.openCase();
  await expect(w.page.getByText(/Auto-contour again/)).toBeVisible();
  await expect(w.page.getByLabel('Patient', { exact: true })).toContainText(`${files.length} slices`);
  await expect(w.row('Prostate').locator('.size')).toHaveText(volume);
  await w.close();
  expect(w.errors).toEqual([]);
});
