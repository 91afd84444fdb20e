import { copyFileSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { mean } from '../../app/collections';
import { autoContour } from '../../app/engines/auto-contour';
import { curveEngine, type CurveModel } from '../../app/engines/curve/engine';
import { CURVES } from '../../app/engines/curve/peaks';
import type { Plan } from '../../app/engines/curve/plan';
import type { Network } from '../../app/engines/engine';
import { byOrgan } from '../../app/structures/organs';
import type { Dice } from '../../app/training/forest/ablations';
import type { LabelledCase } from '../../app/training/labelled-case';
import type { OrganScore } from '../../app/training/score';
import { byNetwork, networkFile } from '../models/curve-folder';
import { loadNetworks } from '../models/load-curve';
import { manifestPath } from '../models/model-folder';
import { examine } from './examine';
import type { TrainingJob } from './run';
import { trainCurve } from './train-curve';
import { writeModel } from './train-model';

/** In place of a fine network: the coarse probability that it is given, and no curves. */
const coarseOnly: Network = ({ priors: { shape, data } }) => {
  const [slices, size] = [shape[0], shape[2] * shape[3]];
  const own = new Float32Array(slices * size).map((_, i) => data[i + size * Math.floor(i / size)]);
  return Promise.resolve([own, new Float32Array(slices * CURVES.length * size)]);
};

async function diceOf(model: CurveModel, cases: readonly LabelledCase[]): Promise<Dice> {
  const scores: OrganScore[] = [];
  for (const source of cases)
    scores.push(
      ...(await examine({ contour: (job) => autoContour(job, curveEngine(model), () => undefined) }, source)).scores,
    );
  return byOrgan((wanted) => mean(scores.filter(({ organ }) => organ === wanted).map(({ metrics }) => metrics.dice)));
}

/**
 * He 2018's comparison, on one coarse network: `coarse` is a curve model that lends its own. Without curves the
 * network is the same, but no loss draws it to them.
 */
export async function ablateCurve(
  job: TrainingJob,
  base: Plan,
  leftOut: readonly LabelledCase[],
  { python, coarse }: { python: string; coarse?: string },
): Promise<Record<string, Dice>> {
  const rows: Record<string, Dice> = {};
  if (coarse !== undefined) copyFileSync(join(coarse, networkFile('coarse')), join(job.work, networkFile('coarse')));
  for (const [name, curveLossWeight] of Object.entries({
    'without curves': 0,
    'with curves': base.fine.curveLossWeight,
  })) {
    const folder = join(job.work, name.replace(' ', '-'));
    if (!existsSync(manifestPath(folder))) {
      const plan = { ...base, fine: { ...base.fine, curveLossWeight } };
      const hasCoarse = existsSync(join(job.work, networkFile('coarse')));
      const trained = await trainCurve(job, plan, python, hasCoarse ? ['fine'] : undefined);
      for (const file of readdirSync(job.work)) if (file.endsWith('.pt')) rmSync(join(job.work, file));
      writeModel(folder, 'curve', trained, []);
    }
    const { model } = await loadNetworks(folder, 'cpu', job.workers);
    if (curveLossWeight === 0) {
      const manifest = { ...model.manifest, plan: { ...base, fine: { ...base.fine, curveScale: 1 as const } } };
      const networks = byNetwork((network) => (network === 'coarse' ? model.networks.coarse : coarseOnly));
      rows['one stage'] = await diceOf({ manifest, networks }, leftOut);
    }
    rows[`two stages, ${name}`] = await diceOf(model, leftOut);
  }
  return rows;
}
