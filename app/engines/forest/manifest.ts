import * as z from 'zod';
import { MANIFEST_ENTRIES } from '../training-record';
import { forestPlanSchema } from './plan';

/** A model folder's `manifest.json`. Beside it lie the files that `sha256` names. */
export const forestManifestSchema = z.object({
  engine: z.literal('forest'),
  plan: forestPlanSchema,
  sha256: z.record(z.string(), z.string()),
  ...MANIFEST_ENTRIES,
});
