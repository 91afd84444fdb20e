import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { newUid } from '../../app/dicom/encode';
import { evenAxis } from '../../app/imaging/grid';
import { Workstation } from '../e2e/workstation';
import { phantom, writeCase } from '../support/phantom';
import { circle, circlePoints, prism, sphere, structure } from '../support/shapes';
import { median, report } from './report';

const RENDERED = 'CORNERSTONE_IMAGE_RENDERED';

/** A body outline, a prostate and 28 organs around it, all of which cross the middle slices. */
function thirtyStructures(grid) {
  const organs = circlePoints(110, [0, 0], 28).map(([x, y], i) =>
    structure(`Organ${i}`, sphere(grid, 24 + (i % 5) * 4, [x, 0.7 * y, ((i % 3) - 1) * 6]), {
      colour: [9 * i, 200, 250 - 8 * i],
    }),
  );
  const body = prism(0, grid.z.length - 1, [circle(190, [0, 0], 400)]);
  return [structure('Prostate', sphere(grid, 25)), ...organs, structure('External', body, { type: 'EXTERNAL' })];
}

async function openTimed(w, folder) {
  await w.page.evaluate((name) => {
    addEventListener('keydown', () => (globalThis.asked = performance.now()), { capture: true, once: true });
    globalThis.shown = new Promise((resolve) =>
      addEventListener(name, () => resolve(performance.now()), { capture: true, once: true }),
    );
  }, RENDERED);
  await w.open(folder);
  return w.page.evaluate(async () => ((await globalThis.shown) - globalThis.asked) / 1000);
}

/** All of the window's own thread for each slice: script, layout and painting. */
async function sliceChangeMs(w) {
  const session = await w.page.context().newCDPSession(w.page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busyMs = async () =>
    1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  const keys = 'wwwwwsssssssssswwwww';
  const sweeps = [];
  for (let sweep = 0; sweep < 7; sweep++) {
    const before = await busyMs();
    for (const key of keys) {
      await w.press(key);
      await w.page.evaluate(() => new Promise(requestAnimationFrame));
    }
    sweeps.push(((await busyMs()) - before) / keys.length);
  }
  return median(sweeps);
}

/** From before the first listener to after the last, which takes in the redraw that a move causes. */
async function brushMoves(w) {
  await w.press('b');
  await w.drag([[20, 0]], { release: false });
  await w.idle();
  await w.page.evaluate((name) => {
    const record = (globalThis.record = { ms: [], renders: 0 });
    let started;
    addEventListener('pointermove', () => (started = performance.now()), true);
    addEventListener('pointermove', () => record.ms.push(performance.now() - started));
    addEventListener(name, () => record.renders++, true);
  }, RENDERED);
  for (const point of [...circlePoints(24, [0, 0], 90), ...circlePoints(28, [0, 0], 90)]) await w.hover(point);
  const record = await w.page.evaluate(() => globalThis.record);
  await w.page.mouse.up();
  await expect(w.button('Undo')).toBeEnabled();
  await w.press('Control+z');
  return record;
}

/** From typing a new margin to its preview. */
async function margins(w) {
  await w.press('m');
  const timings = [];
  for (const digit of '67895') {
    await expect(w.page.locator('form[aria-busy=false]')).toBeVisible();
    await w.press('Control+a');
    await w.page.evaluate(() => {
      globalThis.preview = new Promise((resolve) => {
        const form = document.querySelector('form[aria-busy]');
        let typed = 0;
        addEventListener('input', () => (typed = performance.now()), { capture: true, once: true });
        new MutationObserver(() => {
          if (form.ariaBusy !== 'true') resolve(performance.now() - typed);
        }).observe(form, { attributeFilter: ['aria-busy'] });
      });
    });
    await w.press(digit);
    timings.push(await w.page.evaluate(() => globalThis.preview));
  }
  await w.press('Escape');
  return median(timings);
}

for (const [slices, stepMm, limits] of [
  [150, 3, { openSeconds: 2, brushMs: 8, sliceRatio: 1.25, marginMs: 300 }],
  [1000, 0.6, { openSeconds: 15, brushMs: 16, sliceRatio: 1.5, marginMs: 2000 }],
]) {
  test(`the editor on ${slices} slices with 30 structures`, async () => {
    const grid = {
      x: evenAxis(-250, 0.98, 512),
      y: evenAxis(-250, 0.98, 512),
      z: evenAxis((-slices / 2) * stepMm, stepMm, slices),
    };
    const series = phantom(grid, (x, y, z) => (x * x + y * y < 190 ** 2 ? (x * y + 7 * z) % 200 : -1000));
    const w = await Workstation.launch({ size: [1920, 1080] });
    await expect(w.page.getByText(/^Engine: \w+ on/)).toBeVisible();
    const full = writeCase(join(w.folder, 'full'), series, thirtyStructures(grid));
    expect.soft(report('first image', await openTimed(w, full), 's')).toBeLessThan(limits.openSeconds);
    await expect(w.page.locator('[data-triangles]')).not.toHaveAttribute('data-triangles', '0', { timeout: 120_000 });
    await w.press('0');

    const withStructures = report('slice change', await sliceChangeMs(w), 'ms');
    const { ms, renders } = await brushMoves(w);
    expect(ms.length).toBeGreaterThan(150);
    expect.soft(report('brush move, median', median(ms), 'ms')).toBeLessThan(limits.brushMs);
    report('brush move, 95th percentile', ms.toSorted((a, b) => a - b)[Math.floor(0.95 * ms.length)], 'ms');
    expect.soft(report('times that the CT was drawn during the stroke', renders)).toBe(0);
    expect.soft(report('3D margin, from typing to preview', await margins(w), 'ms')).toBeLessThan(limits.marginMs);

    // Under the same UID it would open as the saved case, structures and all.
    await w.open(
      writeCase(join(w.folder, 'bare'), { ...series, identity: { ...series.identity, seriesUid: newUid() } }),
    );
    await w.press('0');
    const bare = report('slice change, bare CT', await sliceChangeMs(w), 'ms');
    expect.soft(report('slice change over the bare CT', withStructures / bare, '×')).toBeLessThan(limits.sliceRatio);
    await w.close();
  });
}
