import type { Doubt } from '../review/doubt';
import { freeName } from '../structures/names';
import { standardNameOf, standardStructure } from '../structures/organs';
import { changedSlices, type Colour, type Slices, type Structure } from '../structures/structure';
import { typeImpliedBy } from '../structures/tg263';
import type { Recipe } from './recipe';

/** `drawn` is by hand on that slice; `computed` is by an operation on many. */
export type EditKind = 'drawn' | 'computed';

export interface Derivation {
  readonly recipe: Recipe;
  /** The sources' contours when it was last derived. Empty before the first time. */
  readonly inputs: readonly Slices[];
}

/** A structure in the editor. */
export interface Roi extends Structure {
  readonly id: string;
  readonly isLocked: boolean;
  readonly edits: ReadonlyMap<number, EditKind>;
  readonly derivation?: Derivation;
  /** As an engine drew it, if one did. */
  readonly automatic?: Slices;
  readonly doubt?: Doubt;
}

export type Rois = readonly Roi[];

export const ROI_TYPES = [
  'ORGAN',
  'GTV',
  'CTV',
  'PTV',
  'EXTERNAL',
  'AVOIDANCE',
  'CONTROL',
  'CAVITY',
  'CONTRAST_AGENT',
  'BOLUS',
  'SUPPORT',
  'MARKER',
] as const;

const PALETTE: readonly Colour[] = [
  [236, 120, 255],
  [64, 224, 208],
  [255, 150, 60],
  [160, 140, 255],
  [190, 235, 80],
  [255, 160, 200],
  [90, 140, 255],
  [240, 240, 200],
];

export const namesOf = (rois: Rois): string[] => rois.map(({ name }) => name);
export const roiWithId = (rois: Rois, id: string | undefined): Roi | undefined => rois.find((roi) => roi.id === id);
export const isEmpty = ({ slices, marks }: Structure): boolean => slices.size === 0 && marks.length === 0;

/** The prostate counts, since it is what the targets are made from. */
export const isTarget = ({ type, name }: Structure): boolean =>
  /^[GCIP]TV$/.test(type) || /^I?[GCIP]TV/i.test(name) || standardNameOf(name) === 'Prostate';

export function toRoi(structure: Structure): Roi {
  return { ...structure, id: crypto.randomUUID(), isLocked: false, edits: new Map() };
}

/** Adds structures under names that are free. */
export function withAdded(rois: Rois, added: Rois): Rois {
  return added.reduce<Rois>((all, roi) => [...all, { ...roi, name: freeName(roi.name, namesOf(all)) }], rois);
}

export function blankRoi(name: string, rois: Rois): Roi {
  const standard = standardNameOf(name);
  const looks = standard
    ? standardStructure(standard, new Map(), '')
    : { colour: PALETTE[rois.length % PALETTE.length], codes: [] };
  return toRoi({
    ...looks,
    name,
    type: typeImpliedBy(name),
    generation: 'MANUAL',
    generatedBy: '',
    slices: new Map(),
    marks: [],
  });
}

export function withRoi(rois: Rois, changed: Roi): Rois {
  return rois.includes(changed) ? rois : rois.map((roi) => (roi.id === changed.id ? changed : roi));
}

/** A code says what a structure is, so it goes when the name comes to mean another organ. */
export function renamed(roi: Roi, name: string): Roi {
  const [was, is] = [standardNameOf(roi.name), standardNameOf(name)];
  const codes = was === is ? roi.codes : is ? standardStructure(is, new Map(), '').codes : [];
  return {
    ...roi,
    name,
    codes,
    type: isEmpty(roi) && roi.type === typeImpliedBy(roi.name) ? typeImpliedBy(name) : roi.type,
  };
}

export function edited(roi: Roi, slices: Slices, kind: EditKind): Roi {
  const changed = changedSlices(roi.slices, slices);
  if (changed.length === 0) return roi;
  const edits = new Map(roi.edits);
  for (const slice of changed) if (edits.get(slice) !== 'drawn' || !slices.has(slice)) edits.set(slice, kind);
  return { ...roi, slices, edits, generation: roi.generation === 'AUTOMATIC' ? 'SEMIAUTOMATIC' : roi.generation };
}

/** True where a source has changed or gone since the structure was derived, or is itself stale. */
export function isStale({ derivation }: Roi, rois: Rois): boolean {
  return (derivation?.recipe.sources ?? []).some((id, i) => {
    const source = roiWithId(rois, id);
    return !source || source.slices !== derivation?.inputs[i] || isStale(source, rois);
  });
}

export function dependsOn(roi: Roi | undefined, id: string, rois: Rois): boolean {
  return (
    roi?.id === id ||
    (roi?.derivation?.recipe.sources ?? []).some((source) => dependsOn(roiWithId(rois, source), id, rois))
  );
}
