import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { Workstation } from './workstation';

const data = process.env.TRIGONE_DATA;

test("other people's files get their right outcome", async () => {
  test.skip(!data, 'needs TRIGONE_DATA');
  test.setTimeout(300_000);
  const w = await Workstation.launch();
  const [at, messages] = [(name) => join(data, 'interop', name), w.page.getByRole('list', { name: 'Messages' })];
  const rows = w.page.getByRole('list', { name: 'Structures' }).getByRole('listitem');

  await w.open(at('female-pelvis'));
  await w.autoContour();
  await expect(messages).toContainText('female, so no prostate');
  await expect(rows).toHaveText([/Bladder.*cc/, /Rectum.*cc/, /Femur_Head_L.*cc/, /Femur_Head_R.*cc/, /External/]);

  await w.open(at('varian-chest-phantom'));
  await expect(rows).not.toHaveCount(0);
  await w.press('F5');
  await expect(messages).toContainText('found no pelvis', { timeout: 90_000 });

  await w.open(at('nucletron-phantom'));
  await expect(rows).not.toHaveCount(0);
  await w.open(at('raystation-phantom'));
  await expect(messages).toContainText('beyond the scan');
  await w.open(at('enhanced-multiframe'));
  await expect(w.page.getByLabel('Patient', { exact: true })).toContainText('2 slices');

  await w.willChoose(at('gantry-tilt'));
  await w.press('Control+o');
  await expect(messages).toContainText('gantry tilt of 18.5°');

  await w.willChoose(at('mim'));
  await w.press('Control+o');
  await w.page.getByRole('button', { name: 'non_existent_reference_rt.dcm' }).click();
  await expect(messages).toContainText(/rt.dcm: it was drawn in another frame of reference/);
  await expect(messages).toContainText('beyond the scan');
  await w.close();
  expect(w.errors).toEqual([]);
});
