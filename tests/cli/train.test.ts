import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ORGANS } from '../../app/structures/organs';
import { writePatientFiles } from '../../main/files/patient-files';
import { trigone, trigoneJson } from '../support/cli';
import { smallPatient } from '../support/small-patient';

const python = process.env.TRIGONE_PYTHON;
const folder = mkdtempSync(join(tmpdir(), 'trigone-'));
const at = (...names) => join(folder, ...names);
const readJson = (...names) => JSON.parse(readFileSync(at(...names), 'utf8'));
const bundled = (name) => JSON.parse(readFileSync(`resources/training/${name}.json`, 'utf8'));
const train = (...args) => trigone('train', at('archive'), ...args);

function write(path, seed, names = {}) {
  const patient = smallPatient(seed);
  const structures = patient.truth
    .filter(({ name }) => names[name] !== null)
    .map((each) => ({ ...each, name: names[each.name] ?? each.name }));
  writePatientFiles(at(path), patient, structures);
}

beforeAll(() => {
  write('archive/site/Smith', 21);
  write('archive/site/=Jones', 22, {
    Bladder: 'Vescica',
    Rectum: null,
    Femur_Head_L: 'R femur',
    Femur_Head_R: 'L femur',
  });
  write('source', 23);
  trigone('convert', at('source'), '--out', at('archive', 'nifti'));
});
afterAll(() => rmSync(folder, { recursive: true }));

describe('a dry run', () => {
  beforeAll(() => {
    write('messy/near', 24, { Bladder: 'Bladder_DL' });
    cpSync(at('messy/near/CT'), at('messy/copy'), { recursive: true });
    cpSync(at('source/CT'), at('messy/unlabelled'), { recursive: true });
    cpSync(at('archive/site/Smith'), at('messy/damaged'), { recursive: true });
    truncateSync(at('messy/damaged/CT/CT0009.dcm'), 5000);
  });

  it('finds DICOM and NIfTI, and takes sides from where the femurs lie', () => {
    const { cases, skipped } = trigoneJson('train', at('archive'), '--dry-run');
    expect(skipped).toEqual([]);
    expect(cases.map(({ use }) => use).sort()).toEqual(['score', 'train', 'train']);
    expect(cases.find(({ name }) => name.includes('Jones')).organs).toEqual({
      Prostate: 'Prostate',
      Bladder: 'Vescica',
      Femur_Head_L: 'R femur',
      Femur_Head_R: 'L femur',
    });
    expect(Object.keys(cases.find(({ name }) => name.startsWith('nifti')).organs)).toEqual(ORGANS);
  });

  it('says what it skips, and asks about a near miss until a mapping answers', () => {
    const { skipped, questions } = trigoneJson('train', at('messy'), '--dry-run');
    expect(skipped).toContainEqual({ name: 'unlabelled', reason: expect.stringContaining('no RTSTRUCT') });
    expect(skipped).toContainEqual({ name: 'damaged/CT', reason: expect.stringContaining('CT0009.dcm') });
    expect(questions).toEqual([expect.stringContaining('{"Bladder":["Bladder_DL"]}')]);
    expect(trigone('train', at('messy'), '--out', at('never'))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('needs a mapping'),
    });
    writeFileSync(at('mapping.json'), '\ufeff{"Bladder": "bladder_dl"}\r\n');
    expect(trigoneJson('train', at('messy'), '--dry-run', '--mapping', at('mapping.json'))).toMatchObject({
      cases: [{ organs: { Bladder: 'Bladder_DL' } }],
      questions: [],
    });
  });
});

it.skipIf(!python)(
  'trains and fine-tunes a curve model, and ablates it (needs TRIGONE_PYTHON)',
  { timeout: 400_000 },
  () => {
    const plan = bundled('curve');
    Object.assign(plan.coarse, { steps: 2, batch: 1 });
    Object.assign(plan.fine, { batch: 2, patch: 32, apartSteps: 2, fusionSteps: 1, togetherSteps: 1 });
    writeFileSync(at('plan.json'), JSON.stringify(plan));
    const options = ['--engine', 'curve', '--python', python, '--plan', at('plan.json')];

    // One step leaves the bundled weights nearly as they were, so the model still draws the patient.
    const tuned = trigone(
      'train',
      at('archive', 'site'),
      ...options,
      '--from',
      'bundled',
      '--leave-out',
      'SYNTHETIC-22',
      '--out',
      at('tuned'),
    );
    expect(tuned).toMatchObject({ status: 0, stderr: expect.stringContaining('Femur 1/1') });
    expect(Object.values(JSON.parse(tuned.stdout))[0].Bladder.dice).toBeGreaterThan(0.6);
    expect(readJson('tuned', 'manifest.json').trainingRuns.at(-1).cases).toHaveLength(1);

    Object.assign(plan.fine, { encoder: undefined, segmentationWidths: [4, 4], segmentationDepths: [1, 1] });
    writeFileSync(at('plan.json'), JSON.stringify(plan));
    const { dice } = trigoneJson(
      'ablate',
      at('archive', 'site'),
      ...options,
      '--coarse',
      at('tuned'),
      '--leave-out',
      'SYNTHETIC-22',
      '--out',
      at('he'),
    );
    expect(Object.keys(dice)).toEqual(['one stage', 'two stages, without curves', 'two stages, with curves']);
    expect(dice['one stage'].Bladder).toBeGreaterThan(0.6);
  },
);

it('names a case that is not in the archive', () => {
  expect(train('--out', at('never'), '--leave-out', 'two')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('has no case two'),
  });
});

describe('the forest engine', () => {
  const plan = ['--plan', at('forest.json')];
  const options = ['--engine', 'forest', ...plan, '--leave-out', 'nifti/ct.nii.gz'];
  let manifest;

  beforeAll(() => {
    const small = bundled('forest');
    const levels = [small.levels[0], { ...small.levels[1], isJoint: false }];
    Object.assign(small, {
      levels: levels.map((level) => ({ ...level, patchRadius: 6, copies: 4, samplesPerTree: 5000 })),
      contextRounds: 1,
    });
    Object.assign(small, { trees: 2, folds: 1, featuresPerTree: 100, featuresPerNode: 40, iterations: 8 });
    writeFileSync(at('forest.json'), JSON.stringify(small));
    expect(train(...options, '--out', at('forest'), '--workers', '2')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('Forest 12/12'),
    });
    manifest = readJson('forest', 'manifest.json');
  });

  it('learns a model that draws a patient it has not seen, and carries that score', () => {
    expect(trigoneJson('contour', at('source'), '--model', at('forest'), '--out', at('forest.dcm')).engine).toBe(
      'forest',
    );
    const scores = trigoneJson('compare', at('source'), at('source', 'RS.dcm'), at('forest.dcm'));
    const [carried] = Object.values(manifest.trainingRuns[0].leftOutScores);
    for (const organ of ['Bladder', 'Femur_Head_L', 'Femur_Head_R']) {
      expect(scores[organ].dice, organ).toBeGreaterThan(0.5);
      expect(carried[organ].dice).toBeCloseTo(scores[organ].dice, 1);
    }
  });

  it('leaves nothing in the model folder that names a patient', () => {
    for (const name of readdirSync(at('forest'))) {
      const bytes = readFileSync(at('forest', name));
      expect((name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString('latin1')).not.toMatch(
        /Smith|Jones|SYNTHETIC|nifti|2\.25\./,
      );
    }
  });

  it('resumes after being killed, on one worker gives the same model, and keeps other runs out', async () => {
    const again = [...options, '--out', at('again'), '--workers', '1'];
    const child = spawn(process.execPath, ['out/main/cli.js', 'train', at('archive'), ...again]);
    child.stderr.on('data', (text) => String(text).includes('Forest 2/') && child.kill('SIGKILL'));
    await once(child, 'close');
    expect(existsSync(at('again', 'manifest.json'))).toBe(false);
    expect(train(...again, '--effort', '2').stderr).toContain('other cases or settings');
    const checkpoint = at('again', 'training', 'level0-joint-round0.gz');
    const before = statSync(checkpoint).mtimeMs;
    const resumed = spawn(process.execPath, ['out/main/cli.js', 'train', at('archive'), ...again]);
    let after;
    resumed.stderr.on('data', (text) => String(text).includes('Forest 4/') && (after = statSync(checkpoint).mtimeMs));
    expect(await once(resumed, 'close')).toEqual([0, null]);
    expect(after).toBe(before);
    expect(readJson('again', 'manifest.json')).toEqual(manifest);
    expect(train(...again)).toMatchObject({ status: 0, stderr: expect.not.stringContaining('Forest') });
  });

  it('fine-tunes, keeps the forests of an organ that no case has, and will not score on what it has seen', () => {
    const jones = at('archive', 'site', '=Jones');
    expect(trigone('train', jones, '--engine', 'forest', '--out', at('never')).stderr).toContain(
      'No training case has Rectum',
    );
    expect(trigone('train', jones, '--from', at('forest'), '--out', at('tuned-forest')).status).toBe(0);
    const { sha256, trainingRuns } = readJson('tuned-forest', 'manifest.json');
    expect(trainingRuns).toHaveLength(2);
    expect(sha256['level1-Rectum-round0.gz']).toBe(manifest.sha256['level1-Rectum-round0.gz']);
    expect(sha256['level1-Bladder-round0.gz']).not.toBe(manifest.sha256['level1-Bladder-round0.gz']);
    expect(train('--from', at('forest'), '--leave-out', 'SYNTHETIC-21', '--out', at('never')).stderr).toContain(
      'cannot be left out',
    );
  });

  it('is evaluated with the patients it trained on marked, and left out of the means', () => {
    const { rows, summary } = trigoneJson('evaluate', at('archive'), '--model', at('forest'), '--out', at('scores'));
    expect(new Set(rows.filter(({ trainedOn }) => !trainedOn).map((row) => row.case))).toEqual(
      new Set(['nifti/ct.nii.gz']),
    );
    expect(summary).toMatchObject([{ engine: 'forest', cases: 1 }]);
    expect(readFileSync(at('scores', 'scores.csv'), 'utf8').trim().split('\n')).toHaveLength(1 + 14);
    expect(readFileSync(at('scores', 'report.html'), 'utf8')).toMatch(
      /trained on 2 of these[^]*<circle[^]*data:image\/png/,
    );
    expect(trigone('evaluate', at('archive'), '--out', at('scores')).stderr).toContain('already exists');
  });

  it('is cross-validated by patient, and a case name stays text in the CSV', () => {
    cpSync(at('archive', 'site'), at('pair'), { recursive: true });
    cpSync(at('source'), at('pair', 'third'), { recursive: true });
    const only = ['--only', 'SYNTHETIC-21', 'SYNTHETIC-22'];
    const { summary } = trigoneJson(
      'evaluate',
      at('pair'),
      '--folds',
      '2',
      '--engine',
      'forest',
      ...plan,
      ...only,
      '--out',
      at('folds'),
    );
    expect(summary).toMatchObject([{ cases: 2 }]);
    for (const fold of ['fold-1', 'fold-2']) {
      const [{ cases, leftOutScores }] = readJson('folds', fold, 'manifest.json').trainingRuns;
      expect(new Set([...cases, ...Object.keys(leftOutScores)]).size).toBe(3);
    }
    expect(readFileSync(at('folds', 'scores.csv'), 'utf8')).toContain("\n'=Jones");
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
      trigone('contour', at('source'), '--engine', 'forest', '--model', at(name), '--out', at('never.dcm')),
    ).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(message),
    });
  });

  it('scores every ablation on the case left out, from a case list', { timeout: 400_000 }, () => {
    const entry = (name, path) => ({
      name,
      ct: `${path}/CT`,
      weight: 1,
      organs: Object.fromEntries(ORGANS.map((roi) => [roi, { file: `${path}/RS.dcm`, roi }])),
    });
    writeFileSync(
      at('cases.json'),
      JSON.stringify({
        synthetic: { count: 0, weight: 1 },
        cases: [entry('one', 'archive/site/Smith'), entry('two', 'source')],
      }),
    );
    const { dice } = trigoneJson(
      'ablate',
      folder,
      '--cases',
      at('cases.json'),
      '--leave-out',
      'two',
      '--out',
      at('ablations'),
      ...plan,
    );
    expect(Object.keys(dice)).toHaveLength(18);
    for (const row of ['multi-task, inflated', 'classification-only', 'local search, multi-resolution'])
      expect(dice[row].Bladder, row).toBeGreaterThan(0.4);
    expect(dice['regression-only']).not.toEqual(dice['multi-task']);
  });
});
