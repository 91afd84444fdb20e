import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { hasProgram } from '../support/cli';
import { report } from './report';
import { timedProgram, timedTrigone } from './timed';

const data = process.env.TRIGONE_DATA;
const RUNS = 7;

test('reading pelvicref-005, against plastimatch', () => {
  test.skip(!data || !hasProgram('plastimatch'), 'needs TRIGONE_DATA and plastimatch');
  const [ct, out] = [join(data, 'planning/pelvicref-005/CT'), test.info().outputPath('ct.mha')];
  const theirs = timedProgram(RUNS, 'plastimatch', 'convert', '--input', ct, '--output-img', out).seconds;
  report('plastimatch convert', theirs, 's');
  const ours = report('trigone inspect, which reads every voxel', timedTrigone(RUNS, 'inspect', ct).seconds, 's');
  expect.soft(report('speed over plastimatch', theirs / ours, '×')).toBeGreaterThanOrEqual(1);
});
