import * as z from 'zod';
import { SOFT_ORGANS, isFemur, type Organ } from '../../structures/organs';

/** What the networks tell apart. A patch cannot tell left from right, so the femurs are one class. */
export const CLASSES = [...SOFT_ORGANS, 'Femur'] as const;
export type OrganClass = (typeof CLASSES)[number];

export const classOf = (organ: Organ): OrganClass => (isFemur(organ) ? 'Femur' : organ);

const mm = z.number().positive().max(500);
const count = z.int().positive();
const counts = z.array(count).min(1).max(6);
const sizeMm = z.tuple([mm, mm, mm]);

/** Every setting of the curve engine, for training and for contouring. docs/curve-engine.md explains them. */
export const planSchema = z.strictObject({
  seed: z.int(),
  learningRate: z.number().positive(),
  /** A run that continues from another takes this share of the steps. */
  continuedShare: z.number().positive(),
  windows: z.array(z.tuple([z.number(), z.number()])).min(1),
  coarse: z.strictObject({
    spacingMm: mm.min(1),
    widths: counts,
    patch: z.tuple([count, count, count]),
    batch: count,
    steps: count,
  }),
  fine: z.strictObject({
    spacingMm: mm.min(0.5),
    slices: count.refine((slices) => slices % 2 === 1, 'must be odd'),
    sliceStepMm: mm,
    /** A timm model, pretrained on photographs, as the segmentation sub-network's way down. */
    encoder: z
      .string()
      .regex(/^[\w.]+$/)
      .optional(),
    segmentationWidths: counts,
    segmentationDepths: counts,
    curveWidths: counts,
    curveDepths: counts,
    curveScale: z.union([z.literal(1), z.literal(2)]),
    curveSigmaMm: mm,
    curveLossWeight: z.number().nonnegative(),
    fusionWidth: count,
    patch: count,
    batch: count,
    apartSteps: count,
    fusionSteps: count,
    togetherSteps: count,
  }),
  regions: z.strictObject({
    fit: z.enum(['coarse', 'fixed']),
    marginMm: mm,
    fixedSizeMm: z.record(z.enum(SOFT_ORGANS), sizeMm),
  }),
  votingWeights: z.record(z.enum(CLASSES), z.number().positive()),
  /** The coarse stage's share in each organ's final probability. */
  coarseShare: z.number().min(0).max(1),
  /** The probability at which an organ's outline lies. */
  threshold: z.number().gt(0).lt(1),
  /** The same for the femurs, if it differs. */
  femurThreshold: z.number().gt(0).lt(1).optional(),
  femurLengthMm: mm,
});

export type Plan = z.infer<typeof planSchema>;
