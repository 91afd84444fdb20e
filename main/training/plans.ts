import * as z from 'zod';
import { clamp } from '../../app/collections';
import { planSchema, type Plan } from '../../app/engines/curve/plan';
import { forestPlanSchema, type ForestPlan } from '../../app/engines/forest/plan';
import { InputError } from '../../app/errors';
import { readJsonFile } from '../files/json-file';
import { manifestPath, partOf } from '../models/model-folder';
import { resourcePath } from '../resources';
import type { ArchiveCase } from './archive';

export interface PlanChoice {
  /** Files that replace the bundled settings; each is recognised as one engine's. */
  readonly plan?: readonly string[];
  /** The model to fine-tune, whose settings then stand. */
  readonly from?: string;
  /** Multiplies the networks' steps and the trees' samples. */
  readonly effort: number;
}

const FEMUR_LENGTH_MM = { least: 20, most: 150 };

const fileFor = (engine: 'curve' | 'forest', { plan = [] }: PlanChoice): string | undefined =>
  plan.find((path) => 'levels' in readJsonFile(path, z.looseObject({})) === (engine === 'forest'));

function chosenPlan<T>(engine: 'curve' | 'forest', schema: z.ZodType<T>, choice: PlanChoice, bundled: string): T {
  const file = fileFor(engine, choice);
  if (choice.from === undefined || file !== undefined)
    return readJsonFile(file ?? resourcePath(`training/${bundled}.json`), schema);
  return readJsonFile(manifestPath(partOf(choice.from, engine)), z.object({ plan: schema })).plan;
}

export function curvePlan(choice: PlanChoice, bundled = 'curve'): Plan {
  const { coarse, fine, ...rest } = chosenPlan('curve', planSchema, choice, bundled);
  const scaled = (steps: number): number => Math.ceil(steps * choice.effort);
  return {
    ...rest,
    coarse: { ...coarse, steps: scaled(coarse.steps) },
    fine: {
      ...fine,
      apartSteps: scaled(fine.apartSteps),
      fusionSteps: scaled(fine.fusionSteps),
      togetherSteps: scaled(fine.togetherSteps),
    },
  };
}

export function forestPlan(choice: PlanChoice, bundled = 'forest'): ForestPlan {
  if (choice.from !== undefined && fileFor('forest', choice) !== undefined)
    throw new InputError("A fine-tuned forest keeps its model's settings. Leave out the forest's --plan, or --from.");
  const plan = chosenPlan('forest', forestPlanSchema, choice, bundled);
  const levels = plan.levels.map((level) => ({
    ...level,
    samplesPerTree: Math.ceil(level.samplesPerTree * choice.effort),
  }));
  return forestPlanSchema.parse({ ...plan, levels });
}

/** A clinic's model cuts the femur where the clinic does: at the median length of its labels. */
export function withFemurLengthOf<T extends { femurLengthMm: number }>(cases: readonly ArchiveCase[], plan: T): T {
  const lengths = cases.flatMap(({ femurLengthsMm }) => femurLengthsMm).sort((a, b) => a - b);
  const median = lengths.at(lengths.length >> 1);
  if (median === undefined) return plan;
  return { ...plan, femurLengthMm: clamp(Math.ceil(median) + 1, FEMUR_LENGTH_MM.least, FEMUR_LENGTH_MM.most) };
}
