import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { range } from '../../app/collections';
import { CHANNELS } from '../../app/engines/forest/field';
import { growTree } from '../../app/training/forest/grow-tree';
import { stageCopy } from '../../app/training/forest/lesson';
import { patientOf } from '../../app/training/forest/patient';
import { openArchive, readCase } from '../../main/training/archive';
import { report } from './report';

const data = process.env.TRIGONE_DATA;
const LEVEL = 2;

test("one tree at the paper's size, on one core", async () => {
  test.skip(!data, 'needs TRIGONE_DATA');
  const plan = JSON.parse(readFileSync('resources/training/forest-paper.json', 'utf8'));
  const { cases } = await openArchive(data, { cases: 'resources/training/cases.json' }, () => {});
  const patients = [];
  for (const entry of cases.slice(0, 5)) patients.push(patientOf(await readCase(entry), plan));
  const { copies, samplesPerTree } = plan.levels[LEVEL];
  const lessons = range(0, copies).map((seed) =>
    stageCopy(patients[seed % patients.length], seed, plan, LEVEL, ['Bladder'], []),
  );
  expect(lessons.reduce((count, { voxels }) => count + voxels.length, 0)).toBeGreaterThan(samplesPerTree);
  const started = performance.now();
  const tree = growTree(lessons, plan, false, 1);
  const minutes = (performance.now() - started) / 60_000;
  report('leaves', tree.leaves.length / CHANNELS);
  expect(report(`${samplesPerTree} samples, features included`, minutes, 'min')).toBeLessThan(10);
});
