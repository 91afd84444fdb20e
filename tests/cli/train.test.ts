import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ORGANS } from '../../app/structures/organs';
import { trigone, trigoneJson } from '../support/cli';

const python = process.env.TRIGONE_PYTHON;
const folder = mkdtempSync(join(tmpdir(), 'trigone-'));
const at = (...names) => join(folder, ...names);
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const train = (...args) => trigone('train', folder, '--cases', at('cases.json'), ...args);

beforeAll(() => {
  trigone('sample', at('one'), '--seed', '21');
  const organs = Object.fromEntries(ORGANS.map((roi) => [roi, { file: 'one/RS.dcm', roi }]));
  const cases = [{ name: 'one', ct: 'one/CT', weight: 1, organs }];
  writeFileSync(at('cases.json'), JSON.stringify({ synthetic: { count: 0, weight: 1 }, cases }));
});
afterAll(() => rmSync(folder, { recursive: true }));

it.skipIf(!python)(
  'trains a curve model that loads, resumes it, and keeps other runs out (needs TRIGONE_PYTHON)',
  () => {
    const plan = readJson('resources/training/curve.json');
    Object.assign(plan.coarse, { widths: [4, 4], steps: 2, batch: 1 });
    Object.assign(plan.fine, { batch: 2, apartSteps: 2, fusionSteps: 1, togetherSteps: 1 });
    writeFileSync(at('plan.json'), JSON.stringify(plan));
    const options = ['--python', python, '--plan', at('plan.json')];

    expect(train(...options, '--out', at('curve'))).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('Femur 1/1'),
    });
    const manifest = readJson(at('curve', 'manifest.json'));
    expect(manifest.trainingRuns).toMatchObject([{ cases: ['one'] }]);
    // Two steps teach it nothing, so the networks run and find no pelvis.
    expect(trigone('contour', at('one'), '--model', at('curve'), '--out', at('x.dcm')).stderr).toContain('no pelvis');

    expect(train(...options, '--out', at('curve')).stderr).not.toContain('a step');
    expect(readJson(at('curve', 'manifest.json'))).toEqual(manifest);
    expect(train('--python', python, '--out', at('curve')).stderr).toContain('other cases or settings');
    expect(train(...options, '--out', at('next'), '--from', at('curve'), '--leave-out', 'one').stderr).toContain(
      'cannot be left out',
    );
  },
);

it('names a case that is not in the list', () => {
  expect(train('--out', at('never'), '--leave-out', 'two')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('it has no case two'),
  });
});

describe('the forest engine', () => {
  const options = ['--plan', at('forest.json')];
  const forestOptions = ['--engine', 'forest', ...options];
  let manifest;

  beforeAll(() => {
    const plan = readJson('resources/training/forest.json');
    const levels = [plan.levels[0], { ...plan.levels[1], isJoint: false }];
    const small = { patchRadius: 6, copies: 3, samplesPerTree: 5000 };
    Object.assign(plan, { levels: levels.map((level) => ({ ...level, ...small })), contextRounds: 1 });
    Object.assign(plan, { trees: 2, folds: 1, featuresPerTree: 100, featuresPerNode: 40, iterations: 8 });
    writeFileSync(at('forest.json'), JSON.stringify(plan));
    expect(train(...forestOptions, '--out', at('forest'), '--workers', '2')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('Forest 12/12'),
    });
    manifest = readJson(at('forest', 'manifest.json'));
  });

  it('learns a model that draws its patient', () => {
    expect(trigoneJson('contour', at('one'), '--model', at('forest'), '--out', at('forest.dcm')).engine).toBe('forest');
    const scores = trigoneJson('compare', at('one'), at('one', 'RS.dcm'), at('forest.dcm'));
    for (const organ of ORGANS) expect(scores[organ].dice, organ).toBeGreaterThan(0.5);
  });

  it('resumes after being killed, and on one worker gives the same model', async () => {
    const again = [...forestOptions, '--out', at('again'), '--workers', '1'];
    const child = spawn(process.execPath, ['out/main/cli.js', 'train', folder, '--cases', at('cases.json'), ...again]);
    child.stderr.on('data', (text) => String(text).includes('Forest 2/') && child.kill('SIGKILL'));
    await once(child, 'close');
    expect(existsSync(at('again', 'manifest.json'))).toBe(false);
    const written = () => statSync(at('again', 'training', 'level0-joint-round0.gz')).mtimeMs;
    const before = written();
    expect(train(...again).status).toBe(0);
    expect(written()).toBe(before);
    expect(readJson(at('again', 'manifest.json'))).toEqual(manifest);
  });

  it.each([
    [
      'a damaged file',
      /round1.gz: the file is damaged/,
      (model) => truncateSync(join(model, 'level0-joint-round1.gz'), 99),
    ],
    ['a missing file', /mean-shapes.gz: no such file/, (model) => rmSync(join(model, 'mean-shapes.gz'))],
    [
      'a changed plan',
      /manifest.json: it is not the one/,
      (model) =>
        writeFileSync(
          join(model, 'manifest.json'),
          JSON.stringify({ ...manifest, plan: { ...manifest.plan, trees: 3 } }),
        ),
    ],
    [
      'the other engine',
      /for the curve engine, not for forest/,
      (model) => cpSync('resources/models/curve', model, { recursive: true }),
    ],
  ])('refuses a model with %s', (name, message, spoil) => {
    cpSync(at('forest'), at(name), { recursive: true });
    spoil(at(name));
    expect(
      trigone('contour', at('one'), '--engine', 'forest', '--model', at(name), '--out', at('never.dcm')),
    ).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(message),
    });
  });

  it('scores every ablation on the case left out', { timeout: 400_000 }, () => {
    const list = readJson(at('cases.json'));
    writeFileSync(
      at('two.json'),
      JSON.stringify({ ...list, cases: [...list.cases, { ...list.cases[0], name: 'two' }] }),
    );
    const { dice } = trigoneJson(
      'ablate',
      folder,
      '--cases',
      at('two.json'),
      '--leave-out',
      'two',
      '--out',
      at('ablations'),
      ...options,
    );
    expect(Object.keys(dice)).toHaveLength(18);
    for (const row of ['multi-task, inflated', 'classification-only', 'local search, multi-resolution'])
      expect(dice[row].Bladder, row).toBeGreaterThan(0.5);
    expect(dice['regression-only']).not.toEqual(dice['multi-task']);
  });
});
