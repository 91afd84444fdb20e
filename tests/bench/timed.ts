import { spawnSync } from 'node:child_process';
import { expect } from '@playwright/test';
import { range } from '../../app/collections';
import { median } from './report';

const PRINT_MEMORY = `data:text/javascript,process.on('exit', () => console.error('kB ' + process.resourceUsage().maxRSS))`;
/** On Linux a child inherits its parent's peak memory, so a shell that stays alive stands between them. */
const THROUGH_SHELL = ['-c', '"$@"; exit', 'sh'];

/** A whole process: the median of its seconds, and what each run wrote to stderr. */
export function timedProgram(runs, program, ...args) {
  const results = range(0, runs).map(() => {
    const started = performance.now();
    const { status, stderr } = spawnSync('sh', [...THROUGH_SHELL, program, ...args], {
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    expect(status, stderr).toBe(0);
    return { seconds: (performance.now() - started) / 1000, stderr };
  });
  return { seconds: median(results.map(({ seconds }) => seconds)), logs: results.map(({ stderr }) => stderr) };
}

export function timedTrigone(runs, ...args) {
  const { seconds, logs } = timedProgram(runs, process.execPath, '--import', PRINT_MEMORY, 'out/main/cli.js', ...args);
  return { seconds, gigabytes: Math.max(...logs.map((log) => [...log.matchAll(/kB (\d+)/g)].at(-1)[1] * 1.024e-6)) };
}
