import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { groupBy } from '../../app/collections';
import { ACTIONS, ACTION_IDS } from '../../app/contract/actions';
import { ENGINES } from '../../app/engines/engine';
import { Workstation } from '../e2e/workstation';
import { circlePoints } from '../support/shapes';
import { median, report } from './report';
import { SIZES, STRUCTURE_COUNTS, data, sizedCase } from './sized-cases';
import { Stopwatch } from './stopwatch';

/** Opening, importing, auto-contouring and exporting hand all the structures from one process to the other. */
const WHOLE_SET = /open|import|autoContour|export/i;
const MOST_HELD_MS = { editing: 250, wholeSet: 1000 };
/** Quicker actions are summed up, not listed. */
const LISTED_FROM = { ms: 250, heldMs: 100 };
const LONG = { timeout: 300_000 };
const OPERATIONS = 'margin combine wall ring smooth largest fill overlaps interpolate reinterpolate'.split(' ');
/** These open as Open folder does, or are timed with the commands. */
const ELSEWHERE = ['openFile', 'send'];

const act = (w, action) =>
  w.app.evaluate(
    ({ BrowserWindow }, id) => BrowserWindow.getAllWindows()[0].webContents.send('notice', { action: id }),
    action,
  );
const told = (w, text) => expect(w.page.getByText(text)).toBeVisible(LONG);
const shown = (w) => expect(w.view('axial')).toBeVisible(LONG);

async function timeDrags(w, watch) {
  for (const [tool, plane] of [
    ...['select', 'ruler', 'pen', 'brush', 'deform', 'move'].map((each) => [each, 'axial']),
    ...['brush', 'deform', 'move'].map((each) => [each, 'coronal']),
  ]) {
    await act(w, 'jump');
    await act(w, tool);
    await watch.settled();
    const { centre } = await w.projection(plane);
    await watch.time(`a drag of 12 moves: ${tool}, ${plane}`, () =>
      w.drag(circlePoints(17, centre, 13), { plane, steps: 1 }),
    );
    if (!['select', 'ruler'].includes(tool)) await act(w, 'undo');
    await w.select('Prostate');
  }
}

async function timeEverything(w, watch, { ct, structures }, count) {
  const done = new Set(ELSEWHERE);
  const time = (id, until = async () => {}, label = id) =>
    watch.time(label, async () => {
      done.add(id);
      await act(w, id);
      await until();
    });
  const withPath = async (path, ...rest) => (await w.willChoose(path), time(...rest));

  await withPath(ct, 'openFolder', () => shown(w));
  await withPath(structures(count), 'importToEdit', () => told(w, /^Imported \d+ structures\./));
  await watch.time('the 3D view, after that', () =>
    expect(w.page.locator('[data-triangles]')).not.toHaveAttribute('data-triangles', '0', LONG),
  );
  await timeDrags(w, watch);
  for (const id of OPERATIONS) {
    await act(w, 'jump');
    await time(id, () => expect(w.button('Apply')).toBeVisible());
    await time('confirm', undefined, `${id}, applied`);
    if (id === 'margin') await time('update').then(() => act(w, 'cancel'));
    await act(w, 'cancel');
    await w.select('Prostate');
  }
  await withPath(structures(count), 'importReference', () => told(w, 'as a dashed reference'));
  await time('removeReference');

  const later = ['autoContour', ...ENGINES, 'nextPlace', 'displacements', 'approve', 'approveAll', 'export', 'report'];
  const last = ['worklist', 'exportApproved', 'openSample'];
  for (const id of ACTION_IDS.filter((each) => !done.has(each) && ![...later, ...last].includes(each))) {
    await time(id);
    await w.press('Escape');
    if (ACTIONS[id].isToggle) await act(w, id);
    else if (/^(clear|copy|trim|add|duplicate|remove)/.test(id)) await act(w, 'undo');
    await w.select('Prostate');
    await act(w, 'jump');
  }

  for (const engine of ENGINES.toReversed()) await time(engine, () => told(w, `Engine: ${engine} on`));
  await time('autoContour', async () => {
    await w.button('Replace those that are not locked').click(LONG);
    await told(w, 'Contoured in');
  });
  await time('nextPlace');
  await time('displacements').then(() => act(w, 'displacements'));
  await time('approve', () => w.button('Go back').click());
  await time('approveAll', async () => {
    await w.page.getByLabel('Your name').fill('Ada Tester');
    await w.press('Enter');
  });
  await withPath(join(w.folder, 'RS.dcm'), 'export', async () => {
    await w.button('Export anyway').click();
    await told(w, /^Exported/);
  });
  await withPath(join(w.folder, 'report.pdf'), 'report', () => told(w, 'Wrote the report'));
  await time('worklist', () => expect(w.cases).toHaveCount(1, LONG));
  mkdirSync(join(w.folder, 'archive'));
  await withPath(join(w.folder, 'archive'), 'exportApproved', () => told(w, 'Wrote 1 case'));
  await watch.time('a stored case, opened', () => w.cases.click().then(() => shown(w)));
  await time('openSample', () => told(w, 'SYNTHETIC, SAMPLE'));
  expect(ACTION_IDS.filter((id) => !done.has(id))).toEqual([]);
}

for (const [slices, stepMm] of SIZES) {
  for (const count of STRUCTURE_COUNTS) {
    test(`every action on ${slices} slices with ${count} structures`, async () => {
      test.skip(!data, 'needs TRIGONE_DATA');
      const files = sizedCase(slices, stepMm);
      const w = await Workstation.launch({ size: [1920, 1080] });
      await told(w, /^Engine: \w+ on/);
      const watch = await Stopwatch.on(w);
      try {
        await timeEverything(w, watch, files, count);
      } finally {
        for (const { label, ms, windowMs, mainMs } of watch.rows) {
          const held = `ms; held ${windowMs.toFixed(0)} in the window, ${mainMs.toFixed(0)} in main`;
          if (ms > LISTED_FROM.ms || Math.max(windowMs, mainMs) > LISTED_FROM.heldMs) report(label, ms, held);
        }
        await w.close();
      }
      report(`the median of ${watch.rows.length} actions`, median(watch.rows.map(({ ms }) => ms)), 'ms');
      for (const [kind, rows] of groupBy(watch.rows, ({ label }) => (WHOLE_SET.test(label) ? 'wholeSet' : 'editing'))) {
        const heldMs = Math.max(...rows.flatMap(({ windowMs, mainMs }) => [windowMs, mainMs]));
        expect.soft(report(`the longest hold: ${kind}`, heldMs, 'ms')).toBeLessThan(MOST_HELD_MS[kind]);
      }
      expect(w.errors).toEqual([]);
    });
  }
}
