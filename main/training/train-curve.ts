import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NETWORK_NAMES } from '../../app/engines/curve/manifest';
import { planSchema } from '../../app/engines/curve/plan';
import { readJsonFile } from '../files/json-file';
import { byNetwork, networkFile } from '../models/curve-folder';
import { sha256, versionOf } from '../models/model-folder';
import { prepareSamples } from './prepare';
import { claimWorkFolder, workFolder, type TrainedModel, type TrainingJob } from './run';
import { runTrainer } from './trainer-process';

export async function trainCurve(job: TrainingJob, python: string, from: string | undefined): Promise<TrainedModel> {
  const plan = readJsonFile(job.plan, planSchema);
  const work = workFolder(job.out);
  claimWorkFolder(work, [
    job.list,
    plan.seed,
    plan.learningRate,
    plan.windows,
    plan.coarse,
    plan.fine,
    job.earlierRuns,
  ]);
  const referenceOffsetsMm = prepareSamples(job.archive, job.list, plan, work, job.report);
  await runTrainer(python, work, from && workFolder(from), job.workers);
  const weights = byNetwork((name) => readFileSync(join(work, networkFile(name))));
  const checksums = byNetwork((name) => sha256(weights[name]));
  return {
    files: Object.fromEntries(NETWORK_NAMES.map((name) => [networkFile(name), weights[name]])),
    entries: { version: versionOf(checksums, plan, referenceOffsetsMm), plan, referenceOffsetsMm, sha256: checksums },
  };
}
