import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { forestPlanSchema, type ForestPlan } from '../../app/engines/forest/plan';
import { patientOf, type Patient } from '../../app/training/forest/patient';
import { trainForests, type Checkpoints } from '../../app/training/forest/train';
import type { CaseList } from '../../app/training/labelled-case';
import { readJsonFile } from '../files/json-file';
import { writeFiles } from '../files/output';
import { forestFile, forestFiles, packForest, unpackForest } from '../models/forest-folder';
import { sha256, versionOf } from '../models/model-folder';
import { forestPool } from '../worker/thread-pool';
import { casesOf } from './read-case';
import { claimWorkFolder, workFolder, type TrainedModel, type TrainingJob } from './run';

export function readPatients(
  { archive, list, report }: Pick<TrainingJob, 'archive' | 'list' | 'report'>,
  plan: ForestPlan,
): Patient[] {
  return Array.from(casesOf(archive, list), (source) => {
    report(`Preparing ${source.name}`);
    return patientOf(source, plan);
  });
}

export function checkpointsIn(folder: string, list: CaseList, plan: ForestPlan): Checkpoints {
  claimWorkFolder(folder, [list, plan]);
  const pathOf = (name: string): string => join(folder, forestFile(name));
  return {
    read: (name) => (existsSync(pathOf(name)) ? unpackForest(readFileSync(pathOf(name)), plan.trees) : undefined),
    write: (name, forest) => writeFiles([[pathOf(name), packForest(forest)]]),
  };
}

export async function trainForest(job: TrainingJob): Promise<TrainedModel> {
  const plan = readJsonFile(job.plan, forestPlanSchema);
  const checkpoints = checkpointsIn(workFolder(job.out), job.list, plan);
  const patients = readPatients(job, plan);
  const pool = forestPool(job.workers);
  try {
    const files = forestFiles(await trainForests(patients, plan, pool, checkpoints, job.report));
    const checksums = Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, sha256(bytes)]));
    return { files, entries: { version: versionOf(checksums, plan), plan, sha256: checksums } };
  } finally {
    await pool.close();
  }
}
