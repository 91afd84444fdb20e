import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { blankSummary } from '../../app/cases/entry';
import { range } from '../../app/collections';
import { newUid } from '../../app/dicom/encode';
import { evenAxis } from '../../app/imaging/grid';
import { hashOf } from '../../main/files/hash';
import { hardKills } from '../e2e/hard-kills';
import { Workstation } from '../e2e/workstation';
import { phantom, writeCase } from '../support/phantom';
import { sphere, structure } from '../support/shapes';
import { median, report } from './report';

test('100 hard kills', async () => {
  test.setTimeout(1_800_000);
  const lost = await hardKills(100);
  report('work lost to a kill, median', median(lost), 'ms');
  expect(report('work lost to a kill, most', Math.max(...lost), 'ms')).toBeLessThan(1000);
});

test('20 patients in a row', async () => {
  const w = await Workstation.launch();
  const grid = { x: evenAxis(-255.5, 1, 512), y: evenAxis(-255.5, 1, 512), z: evenAxis(-210, 3, 140) };
  const series = phantom(grid, (x, y) => (Math.hypot(x, 1.4 * y) < 190 ? 30 : -1000));
  const structures = range(0, 6).map((i) => structure(`Organ${i}`, sphere(grid, 30, [50 * i - 125, 0, 0])));
  const megabytes = [];
  for (let patient = 0; patient < 20; patient++) {
    await w.open(
      writeCase(join(w.folder, 'ct'), { ...series, identity: { ...series.identity, seriesUid: newUid() } }, structures),
    );
    await w.saved();
    await w.page.waitForTimeout(1500);
    const processes = await w.app.evaluate(({ app }) =>
      app.getAppMetrics().map(({ type, memory }) => [type, memory.workingSetSize / 1024]),
    );
    if (process.env.TRIGONE_VERBOSE)
      console.log(processes.map(([type, size]) => `${type} ${size.toFixed(0)}`).join(', '));
    megabytes.push(processes.reduce((total, [, size]) => total + size, 0));
  }
  await w.close();
  report('memory with the second patient', megabytes[1], 'MB');
  expect(report('memory with the twentieth, over that', megabytes[19] / megabytes[1], '×')).toBeLessThan(1.15);
});

test('a worklist of 2,000 cases', async () => {
  const w = await Workstation.launch();
  for (const i of range(0, 2000)) {
    const folder = join(w.folder, 'user', 'store', 'cases', hashOf(i));
    mkdirSync(folder, { recursive: true });
    const entry = {
      formatVersion: 1,
      revision: hashOf(i),
      ...blankSummary(`PATIENT^${i}`, undefined, 140),
      patientId: String(i),
    };
    writeFileSync(join(folder, 'entry.json'), JSON.stringify(entry));
  }
  await w.button('Try the synthetic sample patient').click();
  await w.saved();
  const started = performance.now();
  await w.press('Control+l');
  await w.page.getByText('2001 cases').waitFor();
  expect(report('from the key to the list', performance.now() - started, 'ms')).toBeLessThan(1000);
  await w.close();
});
