import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { range } from '../../app/collections';
import { hasProgram } from '../support/cli';
import { writeLargeCase } from '../support/large-case';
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

test('every command on 40, 150 and 1,500 slices', () => {
  const times = {};
  for (const slices of [40, 150, 1500]) {
    const folder = mkdtempSync(join(tmpdir(), 'trigone-'));
    const { ct, few, many } = writeLargeCase(folder, slices);
    const time = (label, ...args) =>
      (times[`${label} ${slices}`] = report(`${slices} slices: ${label}`, trigone(1, ...args), 's'));
    time('inspect', 'inspect', ct);
    time('contour', 'contour', ct, '--out', join(folder, 'out.dcm'));
    for (const [count, file] of [
      [5, few],
      [100, many],
    ]) {
      time(`inspect, ${count} structures`, 'inspect', ct, '--structures', file);
      time(`compare, ${count} structures`, 'compare', ct, file, file);
      time(`convert, ${count} structures`, 'convert', ct, '--structures', file, '--out', join(folder, String(count)));
    }
    rmSync(folder, { recursive: true });
  }
  expect
    .soft(report('reading ten times the slices', times['inspect 1500'] / times['inspect 150'], '×'))
    .toBeLessThanOrEqual(10);
  expect
    .soft(report('contouring ten times the slices', times['contour 1500'] / times['contour 150'], '×'))
    .toBeLessThan(2.5);
});
