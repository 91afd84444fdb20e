import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { trainerPython } from '../../scripts/trainer-python';
import { report } from './report';
import { timedTrigone } from './timed';

const data = process.env.TRIGONE_DATA;
const baseline = process.env.TRIGONE_BASELINE;
const RUNS = 5;

/** The whole process, from its start to the written RTSTRUCT. */
const contour = (out, ...options) =>
  timedTrigone(RUNS, 'contour', join(data, 'planning/pelvicref-005/CT'), '--out', out, '--force', ...options);

test('contouring pelvicref-005, against a stock 3D U-Net', () => {
  test.skip(!data || !baseline, 'needs TRIGONE_DATA and TRIGONE_BASELINE');
  const printed = execFileSync(trainerPython(), [baseline, '512', '512', '411'], { encoding: 'utf8' });
  const baselineSeconds = report('baseline, forward passes only', Number.parseFloat(printed), 's');
  const out = test.info().outputPath('RS.dcm');
  for (const [engine, leastSpeedUp, mostGigabytes] of [
    ['fused', 10, 1.5],
    ['curve', 10, 1],
    ['forest', 6, 1.5],
  ]) {
    const { seconds, gigabytes } = contour(out, '--engine', engine, '--device', 'cpu');
    report(`${engine}, whole process`, seconds, 's');
    expect
      .soft(report(`${engine}, speed over the baseline`, baselineSeconds / seconds, '×'))
      .toBeGreaterThan(leastSpeedUp);
    expect.soft(report(`${engine}, peak memory`, gigabytes, 'GB')).toBeLessThan(mostGigabytes);
  }
});

test('the forest engine on one and on two workers', () => {
  test.skip(!data, 'needs TRIGONE_DATA');
  const [one, two] = ['1', '2'].map((workers) => {
    const { seconds } = contour(test.info().outputPath('RS.dcm'), '--engine', 'forest', '--workers', workers);
    return report(`forest, whole process, --workers ${workers}`, seconds, 's');
  });
  expect.soft(report('two workers over one', one / two, '×')).toBeGreaterThan(1.6);
});
