import * as z from 'zod';
import { mean } from '../collections';
import { ORGANS, type Organ } from '../structures/organs';
import { ENGINES } from './engine';

const scoresSchema = z.record(
  z.string(),
  z.partialRecord(z.enum(ORGANS), z.object({ dice: z.number(), regionCoverage: z.number().optional() })),
);

const runSchema = z.object({
  /** Each scan's fingerprint; in format 1, its name in the case list. */
  cases: z.array(z.string()),
  syntheticCases: z.int(),
  /** By case, for the model as this run left it. No run up to this one had seen those cases. */
  leftOutScores: scoresSchema,
  /** A hash of the run's cases and settings. */
  stamp: z.string().optional(),
});

/** What every engine's `manifest.json` holds. */
export const MANIFEST_ENTRIES = {
  formatVersion: z.literal([1, 2]),
  version: z.string().regex(/^[\w.-]{1,24}$/),
  organs: z.array(z.enum(ORGANS)),
  /** Oldest first. Each run continued from the weights of the one before. */
  trainingRuns: z.array(runSchema),
  /** For a model that trained on every case: the scores of sibling models, each on a case that it left out. */
  crossValidation: scoresSchema.optional(),
};

export const MODEL_FORMAT = 2;

export const recordSchema = z.looseObject({ engine: z.enum(ENGINES), ...MANIFEST_ENTRIES });

export type Scores = z.infer<typeof scoresSchema>;
export type TrainingRun = z.infer<typeof runSchema>;
export type ModelRecord = z.infer<typeof recordSchema>;

export const casesSeenBy = (runs: readonly TrainingRun[]): Set<string> => new Set(runs.flatMap(({ cases }) => cases));

export function meanDice(scores: Scores): Partial<Record<Organ, number>> {
  return Object.fromEntries(
    ORGANS.flatMap((organ) => {
      const values = Object.values(scores).flatMap((each) => each[organ]?.dice ?? []);
      return values.length > 0 ? [[organ, mean(values)]] : [];
    }),
  );
}
