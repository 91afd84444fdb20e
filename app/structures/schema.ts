import * as z from 'zod';
import { GENERATIONS, MARK_KINDS, REVIEW_STATUSES } from './structure';

const channel = z.int().min(0).max(255);
export const colourSchema = z.tuple([channel, channel, channel]).readonly();
export const vec3Schema = z.tuple([z.number(), z.number(), z.number()]).readonly();

/** All of a structure but its contours. */
export const STRUCTURE_ENTRIES = {
  name: z.string(),
  colour: colourSchema,
  type: z.string(),
  generation: z.enum(GENERATIONS),
  generatedBy: z.string(),
  codes: z
    .array(
      z.object({ value: z.string(), scheme: z.string(), schemeVersion: z.string().optional(), meaning: z.string() }),
    )
    .readonly(),
  marks: z.array(z.object({ kind: z.enum(MARK_KINDS), points: z.array(vec3Schema).readonly() })).readonly(),
  review: z.object({ status: z.enum(REVIEW_STATUSES), by: z.string(), at: z.iso.datetime() }).optional(),
};
