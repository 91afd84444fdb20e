import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { range } from '../../app/collections';
import { hasProgram } from '../support/cli';
import { median, report } from './report';

const data = process.env.TRIGONE_DATA;

function seconds(runs, program, ...args) {
  const timed = () => {
    const started = performance.now();
    const { status, stderr } = spawnSync(program, args, { encoding: 'utf8' });
    expect(status, stderr).toBe(0);
    return (performance.now() - started) / 1000;
  };
  return median(range(0, runs).map(timed));
}

const trigone = (runs, ...args) => seconds(runs, process.execPath, 'out/main/cli.js', ...args);

test('reading pelvicref-005, against plastimatch', () => {
  test.skip(!data || !hasProgram('plastimatch'), 'needs TRIGONE_DATA and plastimatch');
  const ct = join(data, 'planning/pelvicref-005/CT');
  const theirs = report(
    'plastimatch convert',
    seconds(7, 'plastimatch', 'convert', '--input', ct, '--output-img', test.info().outputPath('ct.mha')),
    's',
  );
  const ours = report('trigone inspect, which reads every voxel', trigone(7, 'inspect', ct), 's');
  expect.soft(report('speed over plastimatch', theirs / ours, '×')).toBeGreaterThanOrEqual(1);
});
