import type { Colour, Slices, Structure } from './structure';

export const SOFT_ORGANS = ['Prostate', 'Bladder', 'Rectum'] as const;
export const FEMURS = ['Femur_Head_L', 'Femur_Head_R'] as const;

/** In the order of their NIfTI labels, from 1. */
export const ORGANS = [...SOFT_ORGANS, ...FEMURS] as const;

export type SoftOrgan = (typeof SOFT_ORGANS)[number];
export type Femur = (typeof FEMURS)[number];
export type Organ = (typeof ORGANS)[number];
export type StandardName = Organ | 'External';

export const isFemur = (name: string): name is Femur => FEMURS.some((femur) => femur === name);

export function byOrgan<T>(value: (organ: Organ) => T): Record<Organ, T> {
  return Object.fromEntries(ORGANS.map((organ) => [organ, value(organ)])) as Record<Organ, T>;
}

interface Standard {
  readonly colour: Colour;
  readonly fma?: readonly [code: string, meaning: string];
  /** Matches the name in lower case, without spaces and punctuation. */
  readonly synonyms: RegExp;
}

const FEMUR = '(femur|femore|femoralhead|femurhead|femhead|headfem|headoffemur)';
const femurOf = (side: string): RegExp => new RegExp(`^(${side}${FEMUR}|${FEMUR}${side})$`);

const STANDARDS: Record<StandardName, Standard> = {
  Prostate: { colour: [255, 99, 112], fma: ['9600', 'Prostate'], synonyms: /^(prostate|pros|prostata)$/ },
  Bladder: { colour: [255, 214, 74], fma: ['15900', 'Urinary bladder'], synonyms: /^((oar|urinary)?bladder|vescica)$/ },
  Rectum: { colour: [214, 140, 82], fma: ['14544', 'Rectum'], synonyms: /^((oar|ano)?rectum|retto)$/ },
  Femur_Head_L: {
    colour: [84, 190, 255],
    fma: ['32843', 'Left head of femur'],
    synonyms: femurOf('(l|lt|left|sinistro)'),
  },
  Femur_Head_R: {
    colour: [104, 220, 140],
    fma: ['32842', 'Right head of femur'],
    synonyms: femurOf('(r|rt|right|destro)'),
  },
  External: { colour: [150, 160, 200], synonyms: /^(external|body)$/ },
};

/** The TG-263 name that a clinic's name stands for. Near misses, such as `Bladder_DL`, stand for nothing. */
export function standardNameOf(name: string): StandardName | undefined {
  const letters = name.toLowerCase().replace(/[\s_.()-]/g, '');
  return [...ORGANS, 'External' as const].find((standard) => STANDARDS[standard].synonyms.test(letters));
}

export function standardStructure(name: StandardName, slices: Slices, generatedBy: string): Structure {
  const { colour, fma } = STANDARDS[name];
  return {
    name,
    colour,
    type: name === 'External' ? 'EXTERNAL' : 'ORGAN',
    generation: 'AUTOMATIC',
    generatedBy,
    codes: fma ? [{ value: fma[0], scheme: 'FMA', meaning: fma[1] }] : [],
    slices,
    marks: [],
  };
}
