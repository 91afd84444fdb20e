import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ForestPlan } from '../../app/engines/forest/plan';
import { ORGANS } from '../../app/structures/organs';
import { patientOf, type StoredPatient } from '../../app/training/forest/patient';
import { trainForests, type Checkpoints } from '../../app/training/forest/train';
import { sha256 } from '../files/hash';
import { writeFiles } from '../files/output';
import { forestFile, forestFiles, packForest, readForestFolder, unpackForest } from '../models/forest-folder';
import { versionOf } from '../models/model-folder';
import { forestPool } from '../worker/thread-pool';
import { shuffledPatients, type ArchiveCase } from './archive';
import { writePatient } from './patient-file';
import { streamCases, type TrainedModel, type TrainingJob } from './run';

/** Each copy is of one case, so a forest can learn from no more cases than it has copies. */
export function casesForForest(cases: readonly ArchiveCase[], plan: ForestPlan): readonly ArchiveCase[] {
  const { copies } = plan.levels[0];
  if (cases.length <= copies) return cases;
  const ranked = shuffledPatients(cases).flatMap((scans) => scans.map((entry, rank) => ({ entry, rank })));
  const organs = ({ sources }: ArchiveCase): number => Object.keys(sources).length;
  return ranked
    .sort((a, b) => a.rank - b.rank || organs(b.entry) - organs(a.entry))
    .slice(0, copies)
    .map(({ entry }) => entry);
}

/** Writes each case to disk as the forests need it. The workers read one at a time. */
export async function storePatients(job: TrainingJob, plan: ForestPlan): Promise<StoredPatient[]> {
  const stored: StoredPatient[] = [];
  for await (const source of streamCases(job)) {
    const key = join(job.work, `patient-${stored.length}`);
    if (!existsSync(key)) writePatient(key, patientOf(source, plan));
    const { weight, isSynthetic, labels } = source;
    stored.push({ key, weight, isSynthetic, organs: ORGANS.filter((organ) => labels.has(organ)) });
  }
  return stored;
}

export function checkpointsIn(folder: string, plan: ForestPlan): Checkpoints {
  const pathOf = (name: string): string => join(folder, forestFile(name));
  return {
    has: (name) => existsSync(pathOf(name)),
    read: (name) => unpackForest(readFileSync(pathOf(name)), plan.trees),
    write: (name, forest) => writeFiles([[pathOf(name), packForest(forest)]]),
  };
}

export async function trainForest(job: TrainingJob, plan: ForestPlan): Promise<TrainedModel> {
  const start = job.from === undefined ? undefined : readForestFolder(job.from).model;
  const patients = await storePatients(job, plan);
  const pool = forestPool(job.workers);
  try {
    const checkpoints = checkpointsIn(job.work, plan);
    const files = forestFiles(await trainForests({ patients, plan, pool, checkpoints, start, report: job.report }));
    const checksums = Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, sha256(bytes)]));
    return { files, entries: { version: versionOf(checksums, plan), plan, sha256: checksums } };
  } finally {
    await pool.close();
  }
}
