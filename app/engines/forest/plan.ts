import * as z from 'zod';
import { ORGANS, type Organ } from '../../structures/organs';

const mm = z.number().positive().max(1000);
const count = (most: number): z.ZodInt => z.int().min(1).max(most);

const levelSchema = z.strictObject({
  spacingMm: mm.min(0.5),
  isJoint: z.boolean(),
  patchRadius: count(40),
  reachMm: mm,
  marginMm: mm,
  bandMm: mm,
  edgeMm: mm.min(1),
  copies: count(2000),
  samplesPerTree: count(2_000_000),
});

/** Every setting of the forest engine, for training and for contouring. docs/forest-engine.md explains them. */
export const forestPlanSchema = z
  .strictObject({
    seed: z.int(),
    window: z.tuple([z.number(), z.number()]),
    levels: z.array(levelSchema).min(1).max(6),
    contextRounds: z.int().min(0).max(4),
    inheritsContext: z.boolean(),
    inheritedShare: z.number().min(0).max(1),
    folds: count(20),
    trees: count(100),
    imageBlocks: z.array(z.literal([1, 3, 5])).min(1),
    featuresPerTree: count(1000),
    featuresPerNode: count(1000),
    thresholds: count(255).min(2),
    samplesPerSplit: count(2_000_000),
    mostDepth: count(100),
    leastLeaf: count(10_000),
    regressionWeight: z.number().min(0).max(1),
    iterations: count(200),
    inflation: z.number().min(0).max(1),
    smoothingPasses: count(50),
    femurLengthMm: mm,
  })
  .refine((plan) => plan.featuresPerNode <= plan.featuresPerTree, 'featuresPerNode is more than featuresPerTree')
  .refine((plan) => plan.folds <= plan.trees, 'there are more folds than trees')
  .refine((plan) => plan.window[0] < plan.window[1], 'the window must rise')
  .refine(
    ({ levels }) =>
      levels.every(({ isJoint, copies, spacingMm }, i) =>
        i === 0
          ? isJoint
          : copies <= levels[i - 1].copies &&
            spacingMm < levels[i - 1].spacingMm &&
            (levels[i - 1].isJoint || !isJoint),
      ),
    'the joint levels come first, and each level is finer than the one before, with no more copies',
  );

export type ForestPlan = z.infer<typeof forestPlanSchema>;
export type Level = z.infer<typeof levelSchema>;

/** The sets of organs that share a forest at a level. */
export function groupsAt(level: Level): (readonly Organ[])[] {
  return level.isJoint ? [ORGANS] : ORGANS.map((organ) => [organ]);
}

/** One name for each round of auto-context, and one for the forest before them. */
export function forestNames(plan: ForestPlan, level: Level, group: readonly Organ[]): string[] {
  const stem = `level${plan.levels.indexOf(level)}-${level.isJoint ? 'joint' : group[0]}`;
  return Array.from({ length: plan.contextRounds + 1 }, (_, round) => `${stem}-round${round}`);
}

/** In the paper a level's first forest reads only the image. Here it may also read the level before's fields. */
export function firstRoundWithContext(plan: ForestPlan, level: Level): number {
  return plan.inheritsContext && level.spacingMm < plan.levels[0].spacingMm ? 0 : 1;
}

export const allForestNames = (plan: ForestPlan): string[] =>
  plan.levels.flatMap((level) => groupsAt(level).flatMap((group) => forestNames(plan, level, group)));
