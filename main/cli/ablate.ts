import { join } from 'node:path';
import { forestPlanSchema } from '../../app/engines/forest/plan';
import type { Track } from '../../app/engines/forest/segment';
import { ORGANS, type Organ } from '../../app/structures/organs';
import { Examiner, VARIANTS, type Dice } from '../../app/training/forest/ablations';
import { trainForests } from '../../app/training/forest/train';
import { readJsonFile } from '../files/json-file';
import { readCase, readCaseList } from '../training/read-case';
import { checkpointsIn, readPatients } from '../training/train-forest';
import { forestPool } from '../worker/thread-pool';
import { inform, printJson, printTable } from './report';

export interface AblateOptions {
  readonly cases: string;
  readonly leaveOut: readonly string[];
  readonly out: string;
  readonly plan: string;
  readonly workers: number;
  readonly json?: boolean;
}

export async function ablate(archive: string, options: AblateOptions): Promise<void> {
  const base = readJsonFile(options.plan, forestPlanSchema);
  const { list, leftOut } = readCaseList(options.cases, options.leaveOut);
  const patients = readPatients({ archive, list, report: inform }, base);
  const cases = leftOut.map((entry) => readCase(archive, entry));
  const pool = forestPool(options.workers);
  const examiner = new Examiner(cases, pool);
  const rows: Record<string, Dice> = {};
  let regressed: ReadonlyMap<Organ, Track>[] | undefined;
  try {
    for (const [name, change] of Object.entries(VARIANTS)) {
      const plan = { ...base, inheritsContext: false, ...change };
      const checkpoints = checkpointsIn(join(options.out, name), list, plan);
      const model = await trainForests(patients, plan, pool, checkpoints, (line) => inform(`${name}: ${line}`));
      const tracks = await examiner.tracks(model, 0);
      rows[name] = await examiner.dice(tracks, plan);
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
  if (options.json) printJson({ trainedOn: list.cases.length, scoredOn: options.leaveOut, dice: rows });
  else
    printTable([
      [`Dice on ${options.leaveOut.join(', ')}`, ...ORGANS],
      ...Object.entries(rows).map(([name, dice]) => [name, ...ORGANS.map((organ) => dice[organ].toFixed(3))]),
    ]);
}
