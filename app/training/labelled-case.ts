import * as z from 'zod';
import { InputError } from '../errors';
import { findComponents, maskOf } from '../imaging/components';
import { planeOf, type Volume } from '../imaging/grid';
import type { Scan } from '../imaging/scan';
import { ORGANS, type Organ } from '../structures/organs';
import { rasterise } from '../structures/rasterise';
import { maxBy } from '../collections';
import { syntheticPelvis } from './synthetic/pelvis';

const sourceSchema = z.union([
  z.strictObject({ file: z.string(), roi: z.string() }),
  z.strictObject({ file: z.string(), label: z.int(), trustedMm: z.tuple([z.number(), z.number()]).optional() }),
]);

/** Says where an archive keeps each case's CT and labels. docs/training.md describes it. */
export const caseListSchema = z.strictObject({
  synthetic: z.strictObject({ count: z.int().nonnegative(), weight: z.number().positive() }),
  cases: z.array(
    z.strictObject({
      name: z.string().regex(/^[\w-]+$/),
      ct: z.string(),
      weight: z.number().positive(),
      organs: z.partialRecord(z.enum(ORGANS), sourceSchema),
      /** Replaces entries of `organs` when the case is left out and scored. */
      scoredAgainst: z.partialRecord(z.enum(ORGANS), sourceSchema).optional(),
    }),
  ),
});

export type CaseList = z.infer<typeof caseListSchema>;
export type LabelSource = z.infer<typeof sourceSchema>;

export interface Label {
  readonly mask: Volume<Uint8Array>;
  /** False at heights where the mask says nothing: unlabelled is not background. */
  isKnownAt(zMm: number): boolean;
}

export interface LabelledCase {
  readonly name: string;
  /** How often training draws from it, relative to the others. */
  readonly weight: number;
  readonly isSynthetic: boolean;
  readonly scan: Scan;
  readonly labels: ReadonlyMap<Organ, Label>;
}

const UNKNOWN_ABOVE_MM = 36;

/** A contoured femur stops where its author chose to, so the shaft below is unknown. */
export function contouredLabel(organ: Organ, mask: Volume<Uint8Array>): Label {
  const lowest = mask.grid.z.find((_, k) => planeOf(mask, k).includes(1)) ?? Infinity;
  return { mask, isKnownAt: (zMm) => !organ.startsWith('Femur') || zMm >= lowest };
}

/** The lowest part of a longer organ within a range of heights, as the rectum is of the colon. */
export function trustedPart(
  name: string,
  { grid, data }: Volume<Uint8Array>,
  [fromMm, toMm]: readonly number[],
): Label {
  const within = { grid, data: data.slice() };
  grid.z.forEach((zMm, k) => {
    if (zMm > toMm + 6) planeOf(within, k).fill(0);
  });
  const part = maxBy(findComponents(within, 0), (component) =>
    component.box.min[2] <= fromMm ? component.cc : -Infinity,
  );
  if (!part) throw new InputError(`${name}: the label does not reach down to ${fromMm} mm. Correct trustedMm.`);
  return {
    mask: maskOf([part], grid),
    isKnownAt: (zMm) => (zMm >= fromMm && zMm <= toMm) || zMm > toMm + UNKNOWN_ABOVE_MM,
  };
}

export function syntheticCase(seed: number, weight: number): LabelledCase {
  const { scan, contours } = syntheticPelvis(seed);
  const label = (organ: Organ): Label => ({
    mask: rasterise(contours.get(organ) ?? new Map(), scan.grid),
    isKnownAt: () => true,
  });
  return {
    name: `synthetic-${seed}`,
    weight,
    isSynthetic: true,
    scan,
    labels: new Map(ORGANS.map((organ) => [organ, label(organ)])),
  };
}
