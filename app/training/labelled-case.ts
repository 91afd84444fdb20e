import * as z from 'zod';
import { InputError } from '../errors';
import { findComponents, maskOf } from '../imaging/components';
import { firstAtOrAbove, planeOf, planeSize, type Volume } from '../imaging/grid';
import type { Scan } from '../imaging/scan';
import { ORGANS, isFemur, type Organ } from '../structures/organs';
import { rasterise } from '../structures/rasterise';
import { maxBy } from '../collections';
import { syntheticPelvis } from './synthetic/pelvis';

const labelEntries = {
  file: z.string(),
  /** The organ ends at this height, though the label goes on. */
  upToMm: z.number().optional(),
  /** Between these heights the label is missing or wrong. */
  unknownMm: z.tuple([z.number(), z.number()]).optional(),
};

const sourceSchema = z.union([
  z.strictObject({ ...labelEntries, roi: z.string() }),
  z.strictObject({ ...labelEntries, label: z.int() }),
]);

/** Says where an archive keeps each case's CT and labels. docs/training.md describes it. */
export const caseListSchema = z.strictObject({
  synthetic: z.strictObject({ count: z.int().nonnegative(), weight: z.number().positive() }),
  cases: z.array(
    z.strictObject({
      name: z.string().regex(/^[\w-]+$/),
      /** The same for every scan of one patient. By default each case is a patient of its own. */
      patient: z.string().optional(),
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
  /** Replace these labels when the case is scored. */
  readonly references?: ReadonlyMap<Organ, Label>;
}

const LEAST_PIECE_CC = 5;

/** The lowest piece of what lies up to a height, as the rectum is of the colon. */
function lowestPiece(file: string, { grid, data }: Volume<Uint8Array>, upToMm: number): Volume<Uint8Array> {
  const below = { grid, data: data.slice().fill(0, firstAtOrAbove(grid.z, upToMm + 0.01) * planeSize(grid)) };
  const pieces = findComponents(below, 0).filter(({ cc }) => cc >= LEAST_PIECE_CC);
  const piece = maxBy(pieces, ({ box }) => -box.min[2]);
  if (!piece) throw new InputError(`${file}: the label has nothing below ${upToMm} mm. Correct upToMm.`);
  return maskOf([piece], grid);
}

export function labelFrom(
  organ: Organ,
  whole: Volume<Uint8Array>,
  source: Partial<Pick<LabelSource, 'file' | 'upToMm' | 'unknownMm'>> & { isContoured: boolean },
): Label {
  const mask = source.upToMm === undefined ? whole : lowestPiece(source.file ?? organ, whole, source.upToMm);
  const [fromMm, toMm] = source.unknownMm ?? [Infinity, Infinity];
  // A contoured femur stops where its author chose to, so the shaft below is unknown.
  const isCut = isFemur(organ) && source.isContoured;
  const lowestMm = isCut ? (mask.grid.z.find((_, k) => planeOf(mask, k).includes(1)) ?? Infinity) : -Infinity;
  return { mask, isKnownAt: (zMm) => zMm >= lowestMm && !(zMm >= fromMm && zMm <= toMm) };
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
