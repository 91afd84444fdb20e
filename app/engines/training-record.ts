import * as z from 'zod';
import { ORGANS } from '../structures/organs';

const scoresSchema = z.record(
  z.string(),
  z.partialRecord(z.enum(ORGANS), z.object({ dice: z.number(), regionCoverage: z.number() })),
);

const runSchema = z.object({
  cases: z.array(z.string()),
  syntheticCases: z.int(),
  /** By case, for the model as this run left it. No run up to this one had seen those cases. */
  leftOutScores: scoresSchema,
});

/** What every engine's `manifest.json` holds. */
export const MANIFEST_ENTRIES = {
  formatVersion: z.literal(1),
  version: z.string().regex(/^[\w.-]{1,24}$/),
  organs: z.array(z.enum(ORGANS)),
  /** Oldest first. Each run continued from the weights of the one before. */
  trainingRuns: z.array(runSchema),
};

export type Scores = z.infer<typeof scoresSchema>;
export type TrainingRun = z.infer<typeof runSchema>;
