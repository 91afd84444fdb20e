import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NETWORK_NAMES } from '../../app/engines/curve/manifest';
import type { Plan } from '../../app/engines/curve/plan';
import { InputError } from '../../app/errors';
import { meanOffsets } from '../../app/training/reference-offsets';
import { sha256 } from '../files/hash';
import { byNetwork, networkFile, readCurveFolder } from '../models/curve-folder';
import { versionOf } from '../models/model-folder';
import { prepareSamples } from './prepare';
import type { TrainedModel, TrainingJob } from './run';
import { STAGES, checkPython, runTrainer } from './trainer-process';

/** A stage that is not among `stages` must already have its networks in the work folder. */
export async function trainCurve(job: TrainingJob, plan: Plan, python: string, stages = STAGES): Promise<TrainedModel> {
  const start = job.from === undefined ? undefined : readCurveFolder(job.from).manifest;
  if (start?.formatVersion === 1)
    throw new InputError(
      `${job.from ?? ''}: networks of model format 1 cannot be fine-tuned. Use --from bundled, or no --from.`,
    );
  checkPython(python);
  const referenceOffsetsMm = meanOffsets(await prepareSamples(job, plan), start?.referenceOffsetsMm);
  await runTrainer(python, job, stages);
  const weights = byNetwork((name) => readFileSync(join(job.work, networkFile(name))));
  const checksums = byNetwork((name) => sha256(weights[name]));
  return {
    files: Object.fromEntries(NETWORK_NAMES.map((name) => [networkFile(name), weights[name]])),
    entries: { version: versionOf(checksums, plan, referenceOffsetsMm), plan, referenceOffsetsMm, sha256: checksums },
  };
}
