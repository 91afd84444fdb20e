import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, expect, type ElectronApplication, type Page } from '@playwright/test';
import { readRtstruct } from '../../app/dicom/rtstruct-reader';
import { toScreen } from '../../renderer/viewer/planes';

/** The real app, driven as a user drives it. Only the system's file dialogs are answered by code. */
export class Workstation {
  readonly errors: string[] = [];

  private constructor(
    readonly app: ElectronApplication,
    readonly page: Page,
    readonly folder: string,
  ) {
    page.on('pageerror', (error) => this.errors.push(String(error.stack)));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  static async launch({ size = [1366, 768], folder = mkdtempSync(join(tmpdir(), 'trigone-')), args = [] } = {}) {
    const app = await _electron.launch({
      executablePath: process.env.TRIGONE_APP,
      cwd: process.env.TRIGONE_APP && folder,
      args: [...(process.env.TRIGONE_APP ? [] : ['.']), `--user-data-dir=${join(folder, 'user')}`, ...args],
    });
    const workstation = new Workstation(app, await app.firstWindow(), folder);
    await workstation.resize(size);
    await expect(workstation.page.getByText('Open a planning CT')).toBeVisible();
    return workstation;
  }

  async resize([width, height]) {
    await this.app.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentBounds({ x: 0, y: 0, ...size }),
      { width, height },
    );
  }

  async close({ keepFolder = false } = {}) {
    await this.app.evaluate(({ dialog }) => void (dialog.showMessageBoxSync = () => 1));
    await this.app.close();
    if (!keepFolder) rmSync(this.folder, { recursive: true, force: true });
  }

  async willChoose(path) {
    await this.app.evaluate(({ dialog }, filePath) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [filePath] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, path);
  }

  async idle() {
    await expect(this.page.getByRole('progressbar')).toHaveCount(0, { timeout: 90_000 });
    await this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
  }

  async open(path) {
    const before = await this.page.locator('.workspace').elementHandles();
    await this.willChoose(path);
    await this.press('Control+o');
    for (const element of before) await element.waitForElementState('hidden').then(() => element.dispose());
    await expect(this.view('axial')).toBeVisible({ timeout: 90_000 });
    await this.idle();
  }

  async autoContour() {
    await this.button('Auto-contour').click();
    await expect(this.page.getByText(/Contoured in/)).toBeVisible({ timeout: 90_000 });
    await this.idle();
  }

  async export(path = join(this.folder, `${crypto.randomUUID()}.dcm`)) {
    await this.willChoose(path);
    await this.button('Export').click();
    const [done, anyway] = [this.page.getByText(`to ${path}`), this.button('Export anyway')];
    await expect(done.or(anyway)).toBeVisible();
    if (await anyway.isVisible()) await anyway.click();
    await expect(done).toBeVisible();
    return path;
  }

  /** The structures by name, as a planning system would receive them. */
  async exported(series) {
    const { structures } = readRtstruct('export', readFileSync(await this.export()), series);
    return Object.fromEntries(structures.map((structure) => [structure.name, structure]));
  }

  async saved() {
    await expect(this.page.getByLabel('Saving')).toContainText('Saved');
  }

  async approveAll(name = 'Ada Tester') {
    await this.button('Approve all').click();
    await this.page.getByLabel('Your name').fill(name);
    await this.press('Enter');
    await expect(this.page.getByRole('dialog')).toHaveCount(0);
  }

  get cases() {
    return this.page.getByRole('table', { name: 'Cases' }).locator('tbody tr');
  }

  async openCase(text = '') {
    await this.cases.filter({ hasText: text }).first().click();
    await expect(this.view('axial')).toBeVisible({ timeout: 90_000 });
    await this.idle();
  }

  async choose(menu, item) {
    await this.button(menu).click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  /** Ends every process of the app at once, as a power cut would. */
  async kill() {
    const pids = await this.app.evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid));
    const exited = once(this.app.process(), 'exit');
    const at = Date.now();
    for (const pid of pids) process.kill(pid, 'SIGKILL');
    await exited;
    return at;
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  row(name) {
    return this.page.getByRole('list', { name: 'Structures' }).getByRole('listitem', { name, exact: true });
  }

  view(plane) {
    return this.page.locator(`[data-plane=${plane}]`);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key.replace('Control+', 'ControlOrMeta+'));
  }

  async select(name) {
    await this.row(name).locator('.name').click();
  }

  async slice() {
    return Number(await this.page.getByRole('slider', { name: 'Slices' }).getAttribute('aria-valuenow')) - 1;
  }

  async goToSlice(slice) {
    const steps = slice - (await this.slice());
    await this.press(...Array(Math.abs(steps)).fill(steps > 0 ? 'w' : 's'));
    expect(await this.slice()).toBe(slice);
  }

  async projection(plane = 'axial') {
    return JSON.parse(await this.view(plane).getAttribute('data-projection'));
  }

  /** Page positions of points given in millimetres in a view's plane. */
  async onScreen(points, plane = 'axial') {
    const [box, projection] = [await this.view(plane).boundingBox(), await this.projection(plane)];
    return points.map((point) => toScreen(projection, point)).map(([x, y]) => [box.x + x, box.y + y]);
  }

  async hover(point, plane = 'axial') {
    const [[x, y]] = await this.onScreen([point], plane);
    await this.page.mouse.move(x, y);
  }

  async drag(points, { plane = 'axial', button = 'left', steps = 2, release = true } = {}) {
    const [first, ...rest] = await this.onScreen(points, plane);
    const { mouse } = this.page;
    await mouse.move(...first);
    await mouse.down({ button });
    for (const point of rest) await mouse.move(...point, { steps });
    if (release) await mouse.up({ button });
  }

  click(point, options = {}) {
    return this.drag([point], options);
  }

  async holding(key, action) {
    await this.page.keyboard.down(key);
    await action();
    await this.page.keyboard.up(key);
  }

  async modify(label) {
    await this.button('Modify').click();
    await this.page.getByRole('menuitem', { name: label }).click();
    await expect(this.button('Apply')).toBeVisible();
  }

  async apply() {
    await this.button('Apply').click();
    await expect(this.button('Apply')).toHaveCount(0);
  }
}
