import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { derivedIdentity } from '../../app/dicom/ct-writer';
import { readRtstruct } from '../../app/dicom/rtstruct-reader';
import { evenAxis } from '../../app/imaging/grid';
import { readNifti } from '../../app/imaging/nifti';
import { resample } from '../../app/imaging/resample';
import { overlapOf } from '../../app/review/metrics';
import { ORGANS } from '../../app/structures/organs';
import { rasterise } from '../../app/structures/rasterise';
import { openInput } from '../../main/files/open-input';
import { hasProgram, trigone, trigoneJson } from '../support/cli';
import { phantom, writeCase } from '../support/phantom';
import { evenGrid, sphere, sphereCc, structure, unevenGrid } from '../support/shapes';
import { smallPatient } from '../support/small-patient';

const folder = mkdtempSync(join(tmpdir(), 'trigone-'));
const at = (...names) => join(folder, ...names);
const volume = (path) => readNifti(path, readFileSync(path)).scan;
let contoured;

beforeAll(() => {
  expect(trigone('sample', at('sample')).status).toBe(0);
  contoured = trigoneJson('contour', at('sample'), '--out', at('auto.dcm'));
  expect(trigone('convert', at('sample', 'CT'), '--structures', at('auto.dcm'), '--out', at('nifti')).status).toBe(0);
  writeCase(
    at('ball'),
    phantom(unevenGrid(), (x, y) => (Math.hypot(x, y) < 50 ? 0 : -1000)),
    [structure('../ct', sphere(unevenGrid(), 30))],
  );
});
afterAll(() => rmSync(folder, { recursive: true }));

describe('contour', () => {
  it('draws the sample patient with the bundled model', () => {
    expect(contoured.structures.map(({ name }) => name)).toEqual([...ORGANS, 'External']);
    expect(contoured.warnings).toEqual([]);
    const scores = trigoneJson('compare', at('sample'), at('sample', 'RS.dcm'), at('auto.dcm'));
    for (const organ of ORGANS) expect(scores[organ].dice, organ).toBeGreaterThan(0.85);
    expect(scores.External.dice).toBeGreaterThan(0.99);
  });

  it('gives NIfTI labels for NIfTI, equal to the contours from DICOM', () => {
    expect(trigone('contour', at('nifti', 'ct.nii.gz'), '--out', at('labels.nii.gz')).status).toBe(0);
    const labels = volume(at('labels.nii.gz'));
    ORGANS.forEach((organ, i) => {
      const mask = { grid: labels.grid, data: labels.data.map((label) => label === i + 1) };
      expect(overlapOf(volume(at('nifti', `${organ}.nii.gz`)), mask).dice).toBeGreaterThan(0.999);
    });
  });

  it('draws no prostate in a female patient, and says so', async () => {
    const { scan, identity } = await openInput(at('sample'));
    writeCase(at('female'), { scan, identity: { ...identity, shared: { ...identity.shared, PatientSex: 'F' } } });
    const { structures, warnings } = trigoneJson('contour', at('female'), '--out', at('female.dcm'));
    expect(structures.map(({ name }) => name)).toEqual([...ORGANS.slice(1), 'External']);
    expect(warnings[0]).toMatch(/female/);
  });

  it('draws only the organs asked for, and flags one that the scan cuts', async () => {
    const { scan, identity } = await openInput(at('sample'));
    const { min, max } = contoured.regions.Bladder;
    const z = scan.grid.z.filter((mm) => mm < (min[2] + max[2]) / 2 + 8);
    writeCase(at('cut'), {
      scan: { ...scan, grid: { ...scan.grid, z } },
      identity: { ...identity, images: identity.images.slice(0, z.length) },
    });
    const { structures, checks } = trigoneJson(
      'contour',
      at('cut'),
      '--out',
      at('cut.dcm'),
      '--organs',
      'bladder,Femur_Head_L',
    );
    expect(structures.map(({ name }) => name)).toEqual(['Bladder', 'Femur_Head_L', 'External']);
    expect(checks).toContainEqual(expect.objectContaining({ check: 'end', structure: 'Bladder', slice: z.length - 1 }));
  });

  it.each(['fused', 'curve'])('draws on every one of many thin slices with the %s engine', (engine) => {
    const { scan, truth } = smallPatient(0);
    const grid = { ...scan.grid, z: evenAxis(scan.grid.z[0], 0.6, 5 * (scan.grid.z.length - 1) + 1) };
    const thin = { ...scan, grid, data: new Int16Array(resample(scan, grid).data) };
    const series = { scan: thin, identity: derivedIdentity(grid.z.length, 'Thin', { PatientSex: 'M' }) };
    const out = at(`${engine}.dcm`);
    expect(trigoneJson('contour', writeCase(at(engine), series), '--out', out, '--engine', engine).checks).toEqual([]);
    readRtstruct(out, readFileSync(out), series).structures.forEach(({ name, slices }, i) => {
      const { dice } = overlapOf(rasterise(truth[i].slices, scan.grid, grid), rasterise(slices, grid));
      expect(dice, name).toBeGreaterThan(0.85);
    });
  });

  it('goes on past a bad patient in a batch, and skips what is done', () => {
    const args = ['contour', at('ball'), at('sample'), '--out-dir', at('batch')];
    expect(trigone(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining('found no pelvis') });
    expect(readdirSync(at('batch'))).toHaveLength(1);
    expect(trigone(...args).stderr).toContain('already done');
  });

  it('names a patient that ends its thread, and goes on to the next', () => {
    const args = ['out/main/cli.js', 'contour', at('ball'), at('sample'), '--out-dir', at('after-death')];
    const run = spawnSync(process.execPath, ['--import', './tests/support/end-first-worker.js', ...args], {
      encoding: 'utf8',
    });
    expect(run).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`${at('ball')}: A background task stopped`),
    });
    expect(readdirSync(at('after-death'))).toHaveLength(1);
  });

  it("leaves ONNX Runtime's telemetry off, so that it stores no device ID", () => {
    const home = mkdtempSync(at('home'));
    const args = ['out/main/cli.js', 'contour', at('ball'), '--out', at('never.dcm'), '--device', 'cpu'];
    // Without the rest of the environment, since it also stays off where it sees that of a CI service.
    const { stderr } = spawnSync(process.execPath, args, { env: { HOME: home }, encoding: 'utf8' });
    expect([stderr, readdirSync(home)]).toEqual([expect.stringContaining('found no pelvis'), []]);
  });

  it('refuses a damaged model', () => {
    cpSync('resources/models/curve', at('model'), { recursive: true });
    writeFileSync(at('model', 'Rectum.onnx'), 'x');
    expect(trigone('contour', at('sample'), '--out', at('never.dcm'), '--model', at('model'))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Rectum.onnx: the file is damaged'),
    });
  });
});

describe('other programs', () => {
  it.skipIf(!hasProgram('dciodvfy'))('dciodvfy finds no error in the export or the sample', () => {
    for (const [file, kind] of [
      [at('auto.dcm'), 'RTStructureSet'],
      [at('sample', 'CT', 'CT0001.dcm'), 'CTImage'],
    ]) {
      const { stderr } = spawnSync('dciodvfy', [file], { encoding: 'utf8' });
      expect(stderr).toContain(kind);
      expect(stderr).not.toMatch(/^Error/m);
    }
  });

  it.skipIf(!hasProgram('plastimatch'))('plastimatch rebuilds the same masks', () => {
    execFileSync('plastimatch', [
      'convert',
      '--input',
      at('auto.dcm'),
      '--referenced-ct',
      at('sample', 'CT'),
      '--output-prefix',
      at('theirs'),
      '--prefix-format',
      'nii.gz',
    ]);
    for (const name of [...ORGANS, 'External']) {
      expect(
        overlapOf(volume(at('theirs', `${name}.nii.gz`)), volume(at('nifti', `${name}.nii.gz`))).dice,
        name,
      ).toBeGreaterThan(0.999);
    }
  });
});

it('inspect lists the series, volumes and warnings, from a zip too', () => {
  writeFileSync(
    at('ball.zip'),
    zipSync(Object.fromEntries(readdirSync(at('ball')).map((name) => [name, readFileSync(at('ball', name))]))),
  );
  expect(trigoneJson('inspect', at('ball.zip'), '--structures', at('ball', 'RS.dcm'))).toMatchObject({
    series: [{ slices: 37, patientId: 'PH-1' }],
    structures: [{ name: '../ct', cc: expect.closeTo(sphereCc(30), -0.5) }],
    warnings: [expect.stringContaining('Uneven')],
  });
});

it('inspect runs the checks on a structure set', () => {
  const side = (x) => sphere(evenGrid(), 22, [x, 0, 0]);
  writeCase(
    at('swapped'),
    phantom(evenGrid(), () => 0),
    [structure('Femur_Head_L', side(-35)), structure('Femur_Head_R', side(35))],
  );
  const { checks } = trigoneJson('inspect', at('swapped'), '--structures', at('swapped', 'RS.dcm'));
  expect(checks).toMatchObject([
    { check: 'sides', blocks: true },
    { check: 'sides', blocks: true },
  ]);
});

it('convert makes uneven slices even, and keeps a name from becoming a path', () => {
  expect(trigone('convert', at('ball'), '--out', at('even')).stderr).toContain('interpolated to 61 slices');
  expect(readdirSync(at('even')).sort()).toEqual(['_ct.nii.gz', 'ct.nii.gz']);
  expect(volume(at('even', '_ct.nii.gz')).data.reduce((a, b) => a + b) * 0.002).toBeCloseTo(sphereCc(30), -0.8);
});

it('compare pairs synonyms, and scores a missing organ as nothing', () => {
  const series = phantom(evenGrid(), () => 0);
  const ball = sphere(evenGrid(), 20);
  writeCase(at('wanted'), series, [structure('Vescica', ball), structure('Retto', ball)]);
  writeCase(at('got'), series, [structure('Bladder', ball), structure('Rectum_DL', ball)]);
  const args = ['compare', at('got'), at('wanted', 'RS.dcm'), at('got', 'RS.dcm')];
  expect(trigoneJson(...args)).toMatchObject({ Bladder: { dice: 1 }, Rectum: { dice: 0, asd_mm: null } });
});

it.each([
  [1, /missing: no such file/, ['contour', at('missing'), '--out', at('never.dcm')]],
  [1, /ball: found no pelvis/, ['contour', at('ball'), '--out', at('never.dcm')]],
  [1, /auto.dcm: it already exists/, ['contour', at('sample'), '--out', at('auto.dcm')]],
  [1, /NIfTI gives labels/, ['contour', at('nifti', 'ct.nii.gz'), '--out', at('never.dcm')]],
  [1, /auto.dcm: .*frame of reference/, ['inspect', at('ball'), '--structures', at('auto.dcm')]],
  [2, /--out/, ['contour', at('sample')]],
  [2, /Allowed choices/, ['contour', at('sample'), '--out', at('never.dcm'), '--device', 'abacus']],
  [2, /Give some of/, ['contour', at('sample'), '--out', at('never.dcm'), '--organs', 'Liver']],
  [2, /unknown command/, ['segment']],
])('exits %i with %s, no stack trace and no output', (status, message, args) => {
  const result = trigone(...args);
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
  expect(existsSync(at('never.dcm'))).toBe(false);
});
