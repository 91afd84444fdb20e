import * as z from 'zod';
import { PROSTATE_TEMPLATE, templateSchema } from '../editing/templates';
import { ENGINES } from '../engines/engine';
import { MAX_NAME_LENGTH } from '../structures/names';
import { networkSchema } from './network';

export const WINDOW_PRESETS = {
  soft: { level: 40, width: 400 },
  prostate: { level: 40, width: 180 },
  bone: { level: 400, width: 1800 },
  wide: { level: -200, width: 2000 },
} as const;

export const TOOL_SIZE_MM = { least: 1, most: 100 };

export const modelIdSchema = z.string().regex(/^[0-9a-f]{12}$/);
const windowSchema = z.object({ level: z.number(), width: z.number().min(1) });
const sizeMm = z.number().min(TOOL_SIZE_MM.least).max(TOOL_SIZE_MM.most);

/** `settings.json`. Every entry has a default, so a file from before an entry existed still opens. */
export const settingsSchema = z.object({
  formatVersion: z.literal(1).default(1),
  engine: z.enum(ENGINES).default('fused'),
  /** The default model's id in the library, or empty for the bundled one. */
  model: z.union([z.literal(''), modelIdSchema]).default(''),
  /** The person last named in an approval. */
  reviewer: z.string().max(MAX_NAME_LENGTH).default(''),
  network: networkSchema.prefault({}),
  window: windowSchema.default({ level: WINDOW_PRESETS.soft.level, width: WINDOW_PRESETS.soft.width }),
  ownWindow: windowSchema.optional(),
  fills: z.boolean().default(false),
  showsGhost: z.boolean().default(false),
  showsDoubt: z.boolean().default(true),
  showsCrosshairs: z.boolean().default(true),
  brushDiameterMm: sizeMm.default(10),
  deformDiameterMm: sizeMm.default(36),
  keyholes: z.boolean().default(false),
  templates: z.array(templateSchema).min(1).max(200).default([PROSTATE_TEMPLATE]),
});

export type Settings = z.infer<typeof settingsSchema>;
export type WindowLevel = z.infer<typeof windowSchema>;
