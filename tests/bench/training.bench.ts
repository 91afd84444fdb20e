import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { range, sum } from '../../app/collections';
import { writeSamplePatient } from '../../main/files/patient-files';
import { trainerPython } from '../../scripts/trainer-python';
import { report } from './report';

const PATIENTS = 130;

/** The command and its trainers together. */
function gigabytesOf(pid) {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  const own = rows.map((row) => row.trim().split(/\s+/).map(Number)).filter((row) => row[0] === pid || row[1] === pid);
  return sum(own.map((row) => row[2])) * 1.024e-6;
}

/** The curve engine's preparation is split in two, to show whether memory grows with the cases. */
function phaseAfter(phase, line) {
  const [, count, total] = /^Preparing case (\d+)\/(\d+)/.exec(line) ?? [];
  if (count && /networks|scoring/.test(phase)) return 'preparing for the forest';
  if (count && !phase.includes('forest')) {
    // The trainers start after the last case, and load PyTorch before they print anything.
    if (count === total) return 'training the networks';
    return count <= PATIENTS / 10 ? 'preparing the first tenth' : 'preparing the rest';
  }
  if (line.startsWith('Forest')) return 'growing the forests';
  return line.startsWith('Scoring') ? 'scoring' : phase;
}

test(`an archive of ${PATIENTS} synthetic patients through both engines`, async () => {
  test.setTimeout(3_600_000);
  const folder = mkdtempSync(join(tmpdir(), 'trigone-'));
  for (const seed of range(100, 100 + PATIENTS)) writeSamplePatient(join(folder, 'archive', String(seed)), seed);
  const options = [
    '--out',
    join(folder, 'model'),
    '--effort',
    '0.02',
    '--holdout',
    '0.02',
    '--python',
    trainerPython(),
  ];
  const child = spawn(process.execPath, ['out/main/cli.js', 'train', join(folder, 'archive'), ...options]);
  let [phase, last, log] = ['searching and reading', performance.now(), ''];
  const phases = new Map();
  child.stderr.on('data', (text) => {
    log += text;
    phase = String(text).split('\n').reduce(phaseAfter, phase);
  });
  const timer = setInterval(() => {
    const { ms, peak } = phases.get(phase) ?? { ms: 0, peak: 0 };
    phases.set(phase, { ms: ms - last + (last = performance.now()), peak: Math.max(peak, gigabytesOf(child.pid)) });
  }, 500);
  const [status] = await once(child, 'close');
  clearInterval(timer);
  rmSync(folder, { recursive: true });
  expect(status, log).toBe(0);
  for (const [name, { ms, peak }] of phases) {
    report(name, ms / 60_000, 'min');
    report('  peak memory', peak, 'GB');
  }
  const growth = phases.get('preparing the rest').peak / phases.get('preparing the first tenth').peak;
  expect(report('memory over all the cases, against the first tenth', growth, '×')).toBeLessThan(1.5);
});
