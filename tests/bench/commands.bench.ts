import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { ENGINES } from '../../app/engines/engine';
import { readWorklist } from '../../main/store/worklist';
import { hasProgram } from '../support/cli';
import { LOOPBACK, freePort, isListening, storescu } from '../support/network';
import { report } from './report';
import { SIZES, STRUCTURE_COUNTS, data, sizedCase } from './sized-cases';
import { timedTrigone } from './timed';

const RUNS = 3;
const sizedCases = () => SIZES.map((size) => sizedCase(...size));

/** Seconds at each size. */
function row(label, cases, argsFor, runs = RUNS) {
  const results = cases.map((each) => timedTrigone(runs, ...argsFor(each)));
  const cells = results.map(({ seconds, gigabytes }) =>
    `${seconds.toFixed(2)} s ${gigabytes.toFixed(2)} GB`.padStart(18),
  );
  console.log(`    ${label.padEnd(36)}${cells.join('')}`);
  return results.map(({ seconds }) => seconds);
}

async function whileRunning(program, args, port, work) {
  const child = spawn(program, args.map(String), { stdio: 'ignore' });
  try {
    await expect.poll(() => isListening(port)).toBe(true);
    await work();
  } finally {
    child.kill();
    await once(child, 'exit');
  }
}

test.skip(!data, 'needs TRIGONE_DATA');
test.beforeEach(() => console.log(' '.repeat(40) + SIZES.map(([slices]) => `${slices} slices`.padStart(18)).join('')));

test('reading and contouring at each size', () => {
  const [cases, out] = [sizedCases(), test.info().outputPath('RS.dcm')];
  const [, read, readTenfold] = row('inspect', cases, ({ ct }) => ['inspect', ct]);
  expect.soft(report('reading, ten times the slices', readTenfold / read, '×')).toBeLessThanOrEqual(10);
  for (const engine of ENGINES) {
    const argsFor = ({ ct }) => ['contour', ct, '--out', out, '--force', '--engine', engine];
    const [, whole, tenfold] = row(`contour --engine ${engine}`, cases, argsFor);
    report(`${engine} without reading, ten times the slices`, (tenfold - readTenfold) / (whole - read), '×');
  }
});

test('contouring a scan of 1.5 m', () => {
  const [{ ct }, out] = [sizedCase(1500, 1), test.info().outputPath('RS.dcm')];
  const { seconds, gigabytes } = timedTrigone(RUNS, 'contour', ct, '--out', out, '--force');
  report('contour, 1,500 slices of 1 mm', seconds, `s, ${gigabytes.toFixed(2)} GB`);
});

test('the commands that take structures, at each size', () => {
  const [cases, out] = [sizedCases(), test.info().outputPath('out')];
  for (const count of STRUCTURE_COUNTS) {
    const given = ({ ct, structures }) => [ct, '--structures', structures(count)];
    row(`inspect, ${count} structures`, cases, (each) => ['inspect', ...given(each)], 1);
    row(
      `compare, ${count} structures`,
      cases,
      ({ ct, structures }) => ['compare', ct, structures(count), structures(count)],
      1,
    );
    row(`convert, ${count} structures`, cases, (each) => ['convert', ...given(each), '--out', out, '--force'], 1);
  }
  row('train --dry-run', cases, ({ folder }) => ['train', folder, '--dry-run'], 1);
  row('evaluate', cases, ({ folder }) => ['evaluate', folder, '--out', out, '--force'], 1);
  report('sample', timedTrigone(RUNS, 'sample', out, '--force').seconds, 's');
  rmSync(out, { recursive: true });
});

test('the network commands at each size', async () => {
  test.skip(!hasProgram('storescu'), 'needs dcmtk');
  const [cases, user, port] = [sizedCases(), test.info().outputPath('user'), await freePort()];
  const to = [`TPS@${LOOPBACK}:${port}`, '--user-data-dir', user];
  mkdirSync(user);
  await whileRunning('storescp', ['--ignore', port], port, () => {
    for (const count of STRUCTURE_COUNTS)
      row(`send, ${count} structures`, cases, ({ structures }) => ['send', structures(count), ...to]);
    report('echo', timedTrigone(RUNS, 'echo', ...to).seconds, 's');
  });

  const options = ['--address', LOOPBACK, '--port', port, '--quiet-seconds', 0.2, '--allow', 'SCANNER'];
  await whileRunning(
    process.execPath,
    ['out/main/cli.js', 'serve', '--user-data-dir', user, ...options],
    port,
    async () => {
      for (const [i, { ct }] of cases.entries()) {
        const [started, [slices]] = [performance.now(), SIZES[i]];
        expect(
          await storescu(
            port,
            readdirSync(ct).map((name) => join(ct, name)),
          ),
        ).toBe(true);
        report(`serve, ${slices} slices received`, (performance.now() - started) / 1000, 's');
        const stateOf = () => readWorklist(join(user, 'store')).find((each) => each.slices === slices)?.state;
        await expect.poll(stateOf, { timeout: 300_000, intervals: [100] }).toBe('unreviewed');
        report(`serve, ${slices} slices on the worklist`, (performance.now() - started) / 1000, 's');
      }
    },
  );
  rmSync(user, { recursive: true });
});
