import { spawnSync } from 'node:child_process';
import { readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { trigoneJson } from '../support/cli';
import { phantom, writeCase } from '../support/phantom';
import { STRUCTURES, grid, movedSlices, series } from './fixtures';
import { hardKills } from './hard-kills';
import { Workstation } from './workstation';

test('after hard kills the case reopens, and under a second is lost', async () => {
  expect(Math.max(...(await hardKills(3)))).toBeLessThan(1000);
});

test.describe(() => {
  let w;
  test.beforeEach(async () => (w = await Workstation.launch()));
  test.afterEach(() => w.close());
  const stored = () =>
    readdirSync(join(w.folder, 'user', 'store'), { recursive: true }).map((name) =>
      join(w.folder, 'user', 'store', name),
    );

  test('a case reopens whole without its source, is found by search, and is deleted only after asking', async () => {
    const stick = join(w.folder, 'stick');
    writeCase(
      join(stick, 'other'),
      phantom(grid, () => 0, { PatientName: 'MÜLLER^HANS', PatientID: 'B-2' }),
    );
    await w.willChoose(join(writeCase(join(stick, 'one'), series, STRUCTURES), '..'));
    await w.press('Control+o');
    await expect(w.page.getByRole('dialog').locator('img')).toHaveCount(2);
    await w.page.screenshot({ path: 'test-results/picker.png' });
    await w.page.getByRole('button', { name: 'B-2' }).click();
    await w.saved();
    await w.open(join(stick, 'one'));
    await w.press('x');
    await w.approveAll();
    await w.close({ keepFolder: true });
    rmSync(stick, { recursive: true });

    w = await Workstation.launch({ folder: w.folder });
    await expect(w.cases).toHaveText([/PH-1.*Approved/, /B-2.*No contours/]);
    await w.page.screenshot({ path: 'test-results/worklist.png' });
    await w.willChoose(join(w.folder, 'archive'));
    await w.choose('Settings', 'Export approved');
    await expect(w.page.getByText('Wrote 1 case')).toBeVisible();
    expect(trigoneJson('train', join(w.folder, 'archive'), '--dry-run').cases).toMatchObject([
      { organs: { Bladder: 'Bladder' } },
    ]);

    await w.openCase('PH-1');
    await expect(w.row('Prostate').getByLabel('approved')).toBeVisible();
    expect(movedSlices(STRUCTURES[0].slices, (await w.exported(series)).Prostate.slices)).toEqual([20]);
    await w.press('Control+l');
    await w.page.getByLabel('Search the cases').fill('muller');
    await expect(w.cases).toHaveText([/B-2/]);
    await w.page.getByLabel('Search the cases').fill('');
    for (const answer of ['Keep it', 'Delete the case', 'Delete the case']) {
      await w.cases.first().getByLabel('Delete').click();
      await w.button(answer).click();
      await w.idle();
    }
    await expect(w.cases).toHaveCount(0);
    expect(stored()).toHaveLength(1);
    expect(w.errors).toEqual([]);
  });

  test('a save that fails says so, and catches up by itself', async () => {
    await w.open(writeCase(join(w.folder, 'one'), series, STRUCTURES));
    await w.saved();
    const contours = stored().find((path) => path.endsWith('contours'));
    renameSync(contours, `${contours}.aside`);
    writeFileSync(contours, '');
    await w.press('x');
    await expect(w.page.getByRole('alert')).toContainText('not saved yet');
    await w.press('Control+l');
    await w.button('Keep working').click();
    rmSync(contours);
    await w.saved();
    await w.press('Control+l');
    await w.openCase();
    expect(movedSlices(STRUCTURES[0].slices, (await w.exported(series)).Prostate.slices)).toEqual([20]);
  });

  test('a second instance leaves the store to the first, and a crashed window comes back', async () => {
    await w.open(writeCase(join(w.folder, 'one'), series, STRUCTURES));
    const [program, ...args] = w.app
      .process()
      .spawnargs.filter((arg) => !/inspect|debugging|loader\.js|^-r$/.test(arg));
    expect(spawnSync(program, args, { timeout: 30_000 }).status).toBe(0);
    await w.saved();
    const shown = () =>
      w.app.evaluate(({ BrowserWindow }) => {
        const { webContents } = BrowserWindow.getAllWindows()[0];
        return webContents.isCrashed() || webContents.isLoading()
          ? ''
          : webContents.executeJavaScript('document.body.innerText');
      });
    const pid = await w.app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getOSProcessId(),
    );
    process.kill(pid, 'SIGKILL');
    await new Promise((resolve) => w.page.once('crash', resolve));
    await expect.poll(shown).toMatch(/has started again[^]*PH-1/);
  });

  test('a model is imported, shows its scores, and becomes the default', async () => {
    await w.choose('Settings', 'Models');
    const models = w.page.getByRole('table', { name: 'Models' }).locator('tbody tr');
    await expect(models).toHaveText([/Bundled.*cross-validated on 3 unseen cases.*0\.\d\d/]);
    await w.willChoose(w.folder);
    await w.button('Import a model…').click();
    await expect(w.page.getByRole('alert')).toContainText('manifest.json: no such file');
    await w.willChoose(join(process.cwd(), 'resources/models/forest'));
    await w.button('Import a model…').click();
    await w.page.getByRole('radio', { name: 'forest' }).check();
    await w.page.screenshot({ path: 'test-results/models.png' });
    await expect(w.page.getByText('Engine: forest on CPU, imported model')).toBeVisible();
    await w.page.getByRole('radio', { name: 'Bundled' }).check();
    await w.button('Remove forest').click();
    await expect(models).toHaveCount(1);
  });
});
