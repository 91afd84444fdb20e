import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { parseDicom } from '../../app/dicom/dataset';
import { sphere, structure } from '../support/shapes';
import { STRUCTURES, grid, test } from './fixtures';

const findings = (w) => w.page.getByRole('region', { name: 'Review' }).getByRole('list', { name: 'Findings' });
const exportedFile = async (w) => parseDicom('export', readFileSync(await w.export()));

test('approval is by a named person, reaches the export and the report, and goes with an edit', async ({ w }) => {
  await w.press('y');
  await expect(w.page.getByRole('dialog')).toContainText(/\d+ slices of it not seen/);
  await w.page.getByLabel('Your name').fill('Jörg Tester');
  await w.press('Enter');
  await expect(w.row('Prostate').getByLabel('approved')).toBeVisible();
  expect((await exportedFile(w)).text('ApprovalStatus')).toBe('UNAPPROVED');

  await w.approveAll();
  const file = await exportedFile(w);
  expect([file.text('ApprovalStatus'), file.text('ReviewerName')]).toEqual(['APPROVED', 'Ada Tester']);
  expect(file.items('RTROIObservationsSequence').map((item) => item.text('ROIInterpreter'))).toEqual([
    'Jörg Tester',
    'Ada Tester',
  ]);

  await w.select('Prostate');
  await w.press('x');
  await expect(w.page.getByLabel('Selected structure')).toContainText('Edited by Ada Tester');
  expect((await exportedFile(w)).text('ApprovalStatus')).toBe('UNAPPROVED');

  await w.willChoose(join(w.folder, 'report.pdf'));
  await w.choose('More', 'PDF report');
  await expect(w.page.getByText('Wrote the report')).toBeVisible();
  expect(readFileSync(join(w.folder, 'report.pdf'), 'latin1')).toMatch(/^%PDF[^]*\/Subtype \/Image/);
});

test('a finding is a click from its slice', async ({ w }) => {
  await w.goToSlice(23);
  await w.press('x');
  await w.goToSlice(20);
  await w.select('Bladder');
  await findings(w).getByText('Prostate skips 1 slice').click();
  expect(await w.slice()).toBe(23);
  await expect(w.row('Prostate')).toHaveAttribute('aria-current', 'true');
});

test.describe('with a femur on the wrong side', () => {
  test.use({ structures: { list: [...STRUCTURES, structure('Femur_Head_L', sphere(grid, 22, [-65, 0, 0]))] } });

  test('nothing is approved or exported until it is mended', async ({ w }) => {
    for (const [button, way] of [
      ['Export', 'Export anyway'],
      ['Approve all', 'Approve'],
    ]) {
      await w.button(button).click();
      await expect(w.page.getByRole('dialog')).toContainText("Femur_Head_L lies on the patient's right");
      await expect(w.button(way)).toHaveCount(0);
      await w.button('Go back').click();
    }
    await w.select('Femur_Head_L');
    await w.press('F2');
    await w.page.getByLabel('Name', { exact: true }).fill('Femur_Head_R');
    await w.press('Enter');
    await w.export();
  });
});
