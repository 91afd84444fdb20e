import { join } from 'node:path';
import type { ForestPlan } from '../../app/engines/forest/plan';
import type { Track } from '../../app/engines/forest/segment';
import type { Organ } from '../../app/structures/organs';
import { Examiner, VARIANTS, type Dice } from '../../app/training/forest/ablations';
import { trainForests } from '../../app/training/forest/train';
import type { LabelledCase } from '../../app/training/labelled-case';
import { forestPool } from '../worker/thread-pool';
import type { TrainingJob } from './run';
import { checkpointsIn, storePatients } from './train-forest';

/** Gao 2016's comparisons. */
export async function ablateForest(
  job: TrainingJob,
  base: ForestPlan,
  leftOut: readonly LabelledCase[],
): Promise<Record<string, Dice>> {
  const patients = await storePatients(job, base);
  const pool = forestPool(job.workers);
  const examiner = new Examiner(
    leftOut.map((each) => ({ ...each, labels: new Map([...each.labels, ...(each.references ?? [])]) })),
    pool,
  );
  const rows: Record<string, Dice> = {};
  let regressed: ReadonlyMap<Organ, Track>[] | undefined;
  try {
    for (const [name, change] of Object.entries(VARIANTS)) {
      const plan = { ...base, inheritsContext: false, ...change };
      const [checkpoints, report] = [
        checkpointsIn(join(job.work, name), plan),
        (line: string): void => job.report(`${name}: ${line}`),
      ];
      const model = await trainForests({ patients, plan, pool, checkpoints, report });
      rows[name] = await examiner.dice(await examiner.tracks(model, 0), plan);
      const inflated = await examiner.tracks(model, base.inflation);
      rows[`${name}, inflated`] = await examiner.dice(inflated, plan);
      if (plan.regressionWeight === 1) regressed = inflated;
      if (plan.regressionWeight > 0) continue;
      rows['local search from a box'] = await examiner.localSearch(model, inflated, regressed);
      rows['local search, multi-resolution'] = await examiner.localSearch(model, inflated);
    }
  } finally {
    await pool.close();
  }
  return rows;
}
