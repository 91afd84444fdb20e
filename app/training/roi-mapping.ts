import * as z from 'zod';
import { ORGANS, standardNameOf, type Organ } from '../structures/organs';

const source = z.union([z.string().trim().min(1), z.int().positive()]);
const sources = z.union([source, z.array(source)]).transform((given) => [given].flat());

/** For each organ, a clinic's own ROI names or NIfTI label numbers, best first. docs/training.md describes it. */
export const mappingSchema = z.partialRecord(z.enum([...ORGANS, 'ignore']), sources);

export type Mapping = z.infer<typeof mappingSchema>;

export interface Match {
  readonly found: Partial<Record<Organ, string>>;
  /** Names that only resemble an organ that was not found, or several that fit it equally. */
  readonly unsure: Partial<Record<Organ, string[]>>;
}

const FEMUR_LIKE = /fem|hip|h[uü]e?ft/i;
const RESEMBLES: Record<Organ, RegExp> = {
  Prostate: /pros/i,
  Bladder: /blad|blas|vesci|vess|veji/i,
  Rectum: /re[ckt]t|darm/i,
  Femur_Head_L: FEMUR_LIKE,
  Femur_Head_R: FEMUR_LIKE,
};

const plain = (name: string | number): string => String(name).trim().normalize().toLowerCase();

/** The mapping comes first, then the standard name, then a synonym if there is only one. Nothing else is guessed. */
export function matchOrgans(all: readonly string[], mapping: Mapping): Match {
  const names = all.filter((name) => !mapping.ignore?.some((ignored) => plain(ignored) === plain(name)));
  const among = (wanted: string | number): string[] => names.filter((name) => plain(name) === plain(wanted));
  const match: Match = { found: {}, unsure: {} };
  for (const organ of ORGANS) {
    const synonyms = names.filter((name) => standardNameOf(name) === organ);
    const name =
      [...(mapping[organ] ?? []), organ].flatMap(among).at(0) ?? (synonyms.length === 1 ? synonyms[0] : undefined);
    if (name !== undefined) match.found[organ] = name;
  }
  for (const organ of ORGANS.filter((each) => !(each in match.found || each in mapping))) {
    const near = names.filter((name) => RESEMBLES[organ].test(name) && !Object.values(match.found).includes(name));
    if (near.length > 0) match.unsure[organ] = near;
  }
  return match;
}
