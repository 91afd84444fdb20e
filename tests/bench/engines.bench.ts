import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { trainerPython } from '../../scripts/trainer-python';
import { median, report } from './report';

const data = process.env.TRIGONE_DATA;
const baseline = process.env.TRIGONE_BASELINE ?? '../shared/tools/baseline-3d-unet.py';
const RUNS = 5;
const PRINT_MEMORY = `data:text/javascript,process.on('exit', () => console.error('kB ' + process.resourceUsage().maxRSS))`;

/** The whole process, from its start to the written RTSTRUCT. */
function contour(out, ...options) {
  const input = join(data, 'planning/pelvicref-005/CT');
  const args = ['--import', PRINT_MEMORY, 'out/main/cli.js', 'contour', input, '--out', out, '--force', ...options];
  const runs = Array.from({ length: RUNS }, () => {
    const started = performance.now();
    const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    expect(status, stderr).toBe(0);
    return {
      seconds: (performance.now() - started) / 1000,
      gigabytes: [...stderr.matchAll(/kB (\d+)/g)].at(-1)[1] * 1.024e-6,
    };
  });
  return { seconds: median(runs.map((run) => run.seconds)), gigabytes: Math.max(...runs.map((run) => run.gigabytes)) };
}

test('contouring pelvicref-005, against a stock 3D U-Net', () => {
  test.skip(!data || !existsSync(baseline), 'needs TRIGONE_DATA and TRIGONE_BASELINE');
  const printed = execFileSync(trainerPython(), [baseline, '512', '512', '411'], { encoding: 'utf8' });
  const baselineSeconds = report('baseline, forward passes only', Number.parseFloat(printed), 's');
  const out = test.info().outputPath('RS.dcm');
  for (const [engine, leastSpeedUp, mostGigabytes] of [
    ['fused', 5, 1.5],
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
