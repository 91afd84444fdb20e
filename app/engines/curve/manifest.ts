import * as z from 'zod';
import { ORGANS, SOFT_ORGANS } from '../../structures/organs';
import { CLASSES, planSchema } from './plan';

export const NETWORK_NAMES = ['coarse', ...CLASSES] as const;
export type NetworkName = (typeof NETWORK_NAMES)[number];

const scoresSchema = z.record(
  z.string(),
  z.partialRecord(z.enum(ORGANS), z.object({ dice: z.number(), regionCoverage: z.number() })),
);

const runSchema = z.object({
  cases: z.array(z.string()),
  syntheticCases: z.int(),
  /** By case, for the weights as this run left them. No run up to this one had seen those cases. */
  leftOutScores: scoresSchema,
});

/** A model folder's `manifest.json`. Beside it lies `NAME.onnx` for each network. */
export const manifestSchema = z.object({
  formatVersion: z.literal(1),
  engine: z.literal('curve'),
  version: z.string().regex(/^[\w.-]{1,24}$/),
  organs: z.array(z.enum(ORGANS)),
  plan: planSchema,
  referenceOffsetsMm: z.record(z.enum(SOFT_ORGANS), z.tuple([z.number(), z.number(), z.number()]).readonly()),
  sha256: z.record(z.enum(NETWORK_NAMES), z.string()),
  /** Oldest first. Each run continued from the weights of the one before. */
  trainingRuns: z.array(runSchema),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type Scores = z.infer<typeof scoresSchema>;
