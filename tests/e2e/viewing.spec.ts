import { join } from 'node:path';
import { expect } from '@playwright/test';
import { decode } from 'fast-png';
import { mean, range } from '../../app/collections';
import { evenAxis } from '../../app/imaging/grid';
import { phantom, writeCase } from '../support/phantom';
import { expectNear, series, test } from './fixtures';
import { Workstation } from './workstation';

/** The strongest opacity that the structure overlay has within 2 pixels of a point. */
async function inkAt(w, point, plane = 'axial') {
  const [[x, y]] = await w.onScreen([point], plane);
  return w
    .view(plane)
    .locator('.structures')
    .evaluate(
      (canvas, [pageX, pageY]) => {
        const { left, top } = canvas.getBoundingClientRect();
        const { data } = canvas.getContext('2d').getImageData(pageX - left - 2, pageY - top - 2, 5, 5);
        return Math.max(...data.filter((_, i) => i % 4 === 3));
      },
      [x, y],
    );
}

/** The centre of what is bright in a view's CT, in millimetres from the view's centre, rightward and downward. */
async function brightSpot(w, plane) {
  const { mmPerPixel } = await w.projection(plane);
  const pixels = await w
    .view(plane)
    .locator('.cornerstone-canvas')
    .evaluate((canvas) => {
      const { width, height, clientWidth } = canvas;
      const { data } = canvas.getContext('2d').getImageData(0, 0, width, height);
      let [x, y, total] = [0, 0, 0];
      for (let i = 0; i < width * height; i++)
        [x, y, total] = [
          x + data[4 * i] * ((i % width) + 0.5),
          y + data[4 * i] * (Math.floor(i / width) + 0.5),
          total + data[4 * i],
        ];
      return [x / total - width / 2, y / total - height / 2].map((offset) => (offset * clientWidth) / width);
    });
  return pixels.map((offset) => offset * mmPerPixel);
}

test('outlines show in all three views, fill, ghost, and hide while H is held', async ({ w }) => {
  for (const plane of ['axial', 'sagittal', 'coronal'])
    expect(await inkAt(w, [14.1, 14.1], plane), plane).toBeGreaterThan(200);
  expect(await inkAt(w, [0, 0])).toBe(0);
  await w.press('o');
  expect(await inkAt(w, [0, 0])).toBeGreaterThan(30);
  await w.holding('h', async () => expect(await inkAt(w, [20, 0])).toBe(0));
  expect(await inkAt(w, [20, 0])).toBeGreaterThan(200);
  await w.press('o');
  await w.goToSlice(26);
  expect(await inkAt(w, [13.2, 0])).toBe(0);
  await w.press('n');
  expect(await inkAt(w, [13.2, 0])).toBeGreaterThan(60);
  await w.press('n');
});

test('the crosshairs link the views, and the pointer reads HU and position', async ({ w }) => {
  await w.click([63, 30], { plane: 'coronal' });
  expect(await w.slice()).toBe(30);
  await expect(w.page.getByLabel('Sagittal view')).toContainText(/x 6[23]\.\d mm/);
  await w.hover([50.5, -10.5]);
  await expect(w.page.getByLabel('Under the pointer')).toHaveText(/^700 HU · x 50\.\d, y -10\.\d, z 30\.0 mm$/);
  await w.page.mouse.wheel(0, 100);
  await expect.poll(() => w.slice()).toBe(29);
  await w.page.getByRole('slider', { name: 'Slices' }).click({ position: { x: 20, y: 3 } });
  expect(await w.slice()).toBe(40);
});

test('a click on an outline selects it, and C jumps to it', async ({ w }) => {
  await w.click([25, -52]);
  await expect(w.row('Bladder')).toHaveAttribute('aria-current', 'true');
  await w.press('PageUp', 'c');
  expect(await w.slice()).toBe(20);
  expectNear((await w.projection()).centre, [0, -52]);
  await w.press('b');
  await w.click([20, 0], { button: 'right' });
  await expect(w.row('Prostate')).toHaveAttribute('aria-current', 'true');
});

test('zoom keeps its anchor, the middle button pans, and any view can be maximised', async ({ w }) => {
  const [before] = await w.onScreen([[40, 40]]);
  const { mmPerPixel } = await w.projection();
  await w.hover([40, 40]);
  await w.holding('Control', () => w.page.mouse.wheel(0, -100));
  await expect.poll(async () => (await w.projection()).mmPerPixel).toBeLessThan(mmPerPixel);
  expectNear((await w.onScreen([[40, 40]]))[0], before, 1);
  const { centre } = await w.projection();
  await w.drag(
    [
      [0, 0],
      [10, -20],
    ],
    { button: 'middle' },
  );
  expectNear((await w.projection()).centre, [centre[0] - 10, centre[1] + 20]);
  for (const label of ['Axial', 'Sagittal', 'Coronal', '3D']) {
    await w.button(`Maximise ${label}`).click();
    expect((await w.page.getByLabel(`${label} view`).boundingBox()).width).toBeGreaterThan(900);
    await w.press('z');
  }
});

test('the 3D view shows each structure in its colour and place, turns, and follows an edit', async ({ w }) => {
  const canvas = w.page.locator('[data-triangles]');
  /** The column of each pixel whose green is about this share of its red, from -1 to 1 across the view. */
  async function columnsOf(green) {
    const { data, width, channels } = decode(await canvas.screenshot());
    return range(0, data.length / channels)
      .filter((i) => data[channels * i] > 120 && data[channels * i + 2] < 0.6 * data[channels * i])
      .filter((i) => Math.abs(data[channels * i + 1] / data[channels * i] - green) < 0.1)
      .map((i) => (2 * (i % width)) / width - 1);
  }
  const placeOf = (green) => columnsOf(green).then((columns) => (columns.length > 200 ? mean(columns) : undefined));
  const [BLADDER_GREEN, PROSTATE_GREEN] = [214 / 255, 99 / 255];
  await expect.poll(() => placeOf(BLADDER_GREEN)).toBeDefined();
  // A quarter turn, to look from the patient's left: the front is then on the screen's left.
  const { x, y, width, height } = await canvas.boundingBox();
  await w.page.mouse.move(x + width - 20, y + height / 2);
  await w.page.mouse.down();
  await w.page.mouse.move(x + width - 150, y + height / 2, { steps: 3 });
  await w.page.mouse.up();
  await expect.poll(async () => (await placeOf(PROSTATE_GREEN)) - (await placeOf(BLADDER_GREEN))).toBeGreaterThan(0.6);
  const prostatePixels = async () => (await columnsOf(PROSTATE_GREEN)).length;
  const whole = await prostatePixels();
  await w.press('Shift+e');
  await expect.poll(async () => (await prostatePixels()) / whole).toBeLessThan(0.8);
  expect((await prostatePixels()) / whole).toBeGreaterThan(0.3);
});

test('the ruler measures millimetres', async ({ w }) => {
  await w.press('r');
  await w.drag([
    [0, 0],
    [30, 40],
  ]);
  await expect(w.page.getByLabel('Ruler length')).toHaveText(/^(50\.[0-3]|49\.[7-9]) mm$/);
});

test('the native menu, tooltips and shortcut sheet come from the action table', async ({ w }) => {
  await w.button('Brush').hover();
  await expect(w.page.locator('.tip kbd')).toHaveText('B');
  await w.press('F1');
  await expect(w.page.getByRole('dialog')).toContainText('Clear this sliceXDelete');
  await w.press('Escape');
  const item = await w.app.evaluate(({ Menu }) => {
    const menu = Menu.getApplicationMenu();
    menu.getMenuItemById('clearSlice').click();
    return [menu.getMenuItemById('clearSlice').accelerator, menu.getMenuItemById('redo').enabled];
  });
  expect(item).toEqual(['X', false]);
  await expect(w.button('Undo')).toBeEnabled();
  expect((await w.exported(series)).Prostate.slices.has(20)).toBe(false);
});

for (const [path, args] of [
  ['the CPU', []],
  ['the CPU at 150% scale', ['--force-device-scale-factor=1.5']],
  ['WebGL', []],
]) {
  test(`the CT lies exactly under the contours when drawn on ${path}`, async () => {
    const w = await Workstation.launch({ args });
    if (path === 'WebGL') {
      await w.page.evaluate(() => localStorage.setItem('webgl', 'always'));
      await w.page.reload();
      await w.button('Open folder').waitFor();
    }
    const grid = {
      x: evenAxis(-80, 2, 81),
      y: evenAxis(-60, 1.5, 81),
      z: Float64Array.of(...evenAxis(-60, 6, 8), ...evenAxis(-12, 3, 30)),
    };
    await w.open(
      writeCase(
        join(w.folder, 'spot'),
        phantom(grid, (x, y, z) => (Math.hypot(x - 20, y + 15, z - 24) < 10 ? 240 : -160)),
      ),
    );
    await w.click([20, -15]);
    await w.click([20, 24], { plane: 'coronal' });
    await w.hover([0, 0]);
    await w.press('=');
    const expectAligned = async () => {
      await w.idle();
      for (const [plane, [u, v], downward] of [
        ['axial', [20, -15], 1],
        ['sagittal', [-15, 24], -1],
        ['coronal', [20, 24], -1],
      ]) {
        const { centre } = await w.projection(plane);
        expectNear(await brightSpot(w, plane), [u - centre[0], downward * (v - centre[1])], 0.25);
      }
    };
    await expectAligned();
    await w.resize([1500, 900]);
    await w.idle();
    await expectAligned();
    await w.close();
    expect(w.errors).toEqual([]);
  });
}

test('the window setting and an edited template are remembered', async () => {
  let w = await Workstation.launch();
  const folder = writeCase(join(w.folder, 'phantom'), series);
  await w.open(folder);
  await w.press('3');
  await w.drag(
    [
      [0, 0],
      [0, 20],
    ],
    { button: 'right' },
  );
  const setting = await w.page.getByRole('button', { name: /^W 1800 · L [5-9]\d\d/ }).innerText();
  await w.press('Control+t');
  await w.page.getByLabel('Structure name').last().fill('Urethra');
  await w.button('Close').click();
  await w.close({ keepFolder: true });

  w = await Workstation.launch({ folder: w.folder });
  await w.open(folder);
  await expect(w.button(setting)).toBeVisible();
  await w.press('Control+t');
  await w.button('Add its missing structures').click();
  await expect(w.row('Urethra')).toContainText('empty');
  await w.close();
});
