import * as z from 'zod';
import { SOFT_ORGANS } from '../../structures/organs';
import { MANIFEST_ENTRIES } from '../training-record';
import { CLASSES, planSchema } from './plan';

export const NETWORK_NAMES = ['coarse', ...CLASSES] as const;
export type NetworkName = (typeof NETWORK_NAMES)[number];

/** A model folder's `manifest.json`. Beside it lies `NAME.onnx` for each network. */
export const manifestSchema = z.object({
  engine: z.literal('curve'),
  plan: planSchema,
  referenceOffsetsMm: z.record(z.enum(SOFT_ORGANS), z.tuple([z.number(), z.number(), z.number()]).readonly()),
  sha256: z.record(z.enum(NETWORK_NAMES), z.string()),
  ...MANIFEST_ENTRIES,
});

export type Manifest = z.infer<typeof manifestSchema>;
