import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { ORGANS } from '../../app/structures/organs';
import { trigone } from '../support/cli';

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
    const plan = readJson('resources/training/plan.json');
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
