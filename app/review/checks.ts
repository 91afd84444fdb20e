import { maxBy, mean, plural, range, sum } from '../collections';
import { isEmpty, isStale, isTarget, type Roi, type Rois } from '../editing/roi';
import { InputError } from '../errors';
import { boxCentre, cellWidth, nearestIndex, padBox, type Box, type Grid } from '../imaging/grid';
import { largestPiece } from '../structures/clean-up';
import { areaMm2, overlap } from '../structures/clipping';
import { ORGANS, SOFT_ORGANS, isFemur, standardNameOf, type Organ } from '../structures/organs';
import { boxOfSlices, changedSlices, type Slices } from '../structures/structure';
import { volumeCc } from '../structures/volume';
import { LEAST_PROSTHESIS_CC, type Metal } from './metal';

export interface Finding {
  readonly check: CheckName;
  readonly text: string;
  /** The structure's name, unless the finding is about the CT. */
  readonly structure?: string;
  /** A second structure that it is about. */
  readonly other?: string;
  readonly slice?: number;
  /** Nothing is approved or exported until it is mended. */
  readonly blocks?: boolean;
}

export interface Checked {
  readonly rois: Rois;
  readonly grid: Grid;
  readonly metal: readonly Metal[];
}

type Check = (checked: Checked) => Omit<Finding, 'check'>[];
type Drawn = Roi & { readonly box: Box; readonly organ?: Organ };

/** Wide of the usual adult ranges, so that only what is hard to believe is flagged. */
const PLAUSIBLE_CC: Record<Organ, readonly [number, number]> = {
  Prostate: [10, 200],
  Bladder: [30, 1000],
  Rectum: [15, 250],
  Femur_Head_L: [25, 350],
  Femur_Head_R: [25, 350],
};
const SIDE_TOLERANCE_MM = 15;
const LEAST_OVERLAP_CC = 0.1;
const PROSTHESIS = { leastOffsetMm: 45, reachMm: 120 };
const METAL_REACH_MM = 10;
const GAP_RATIO = 1.6;

/** Contours are immutable, so what was worked out about them holds until they are replaced. */
function remembered<T>(work: (slices: Slices, grid: Grid) => T): (slices: Slices, grid: Grid) => T {
  const known = new WeakMap<Slices, { value: T }>();
  return (slices, grid) => {
    const entry = known.get(slices) ?? { value: work(slices, grid) };
    known.set(slices, entry);
    return entry.value;
  };
}

const boxOf = remembered(boxOfSlices);
const islandsOf = remembered((slices, grid) => changedSlices(slices, largestPiece(slices, grid)));

function drawn({ rois, grid }: Checked): Drawn[] {
  return rois.flatMap((roi) => {
    const box = boxOf(roi.slices, grid);
    return box ? { ...roi, box, organ: ORGANS.find((organ) => organ === standardNameOf(roi.name)) } : [];
  });
}

const organsIn = (checked: Checked): (Drawn & { organ: Organ })[] =>
  drawn(checked).flatMap(({ organ, ...roi }) => (organ ? { ...roi, organ } : []));
const middleOf = ({ slices }: Roi): number => [...slices.keys()][slices.size >> 1];
const xOf = ({ box }: { box: Box }): number => boxCentre(box)[0];
const touch = (a: Box, b: Box): boolean => a.min.every((mm, i) => mm <= b.max[i] && b.min[i] <= a.max[i]);

function midlineOf(all: readonly Drawn[]): number | undefined {
  const central = all.filter(({ organ }) => SOFT_ORGANS.some((soft) => soft === organ));
  const known = central.length > 0 ? central : all.filter(({ type }) => type === 'EXTERNAL');
  return known.length > 0 ? mean(known.map(xOf)) : undefined;
}

/** 1 for the patient's left, where x is greater, and -1 for the right. */
function sideOf({ name }: Roi): { side: number; stem: string } | undefined {
  const match = /^(.+)_([LR])(\^.*)?$/i.exec(standardNameOf(name) ?? name);
  return match ? { side: match[2].toUpperCase() === 'L' ? 1 : -1, stem: match[1].toLowerCase() } : undefined;
}

const CHECKS = {
  sides(checked) {
    const all = drawn(checked);
    return all.flatMap((roi) => {
      const own = sideOf(roi);
      if (!own) return [];
      const partner = all.find((other) => sideOf(other)?.stem === own.stem && sideOf(other)?.side === -own.side);
      const isBeyond = (x: number | undefined): boolean =>
        x !== undefined && own.side * (x - xOf(roi)) > SIDE_TOLERANCE_MM;
      if (!isBeyond(partner && xOf(partner)) && !(own.stem.startsWith('femur') && isBeyond(midlineOf(all)))) return [];
      const text = `${roi.name} lies on the patient's ${own.side > 0 ? 'right' : 'left'}. Rename or redraw it.`;
      return { text, structure: roi.name, slice: middleOf(roi), blocks: true };
    });
  },

  stale: ({ rois }) =>
    rois
      .filter((roi) => !isEmpty(roi) && isStale(roi, rois))
      .map((roi) => ({
        text: `${roi.name} was made from contours that have changed since. Update it.`,
        structure: roi.name,
        slice: middleOf(roi),
        blocks: isTarget(roi),
      })),

  empty: ({ rois }) =>
    rois.filter(isEmpty).map(({ name, generation }) => ({
      text: generation === 'AUTOMATIC' ? `${name} was not found and is empty. Draw it by hand.` : `${name} is empty.`,
      structure: name,
    })),

  skipped: (checked) =>
    drawn(checked)
      .filter((roi) => roi.organ ?? (isTarget(roi) || roi.type === 'EXTERNAL'))
      .flatMap(({ name, slices }) => {
        const held = [...slices.keys()];
        const missing = range(held[0], held[held.length - 1]).filter((slice) => !slices.has(slice));
        if (missing.length === 0) return [];
        return { text: `${name} skips ${plural(missing.length, 'slice')}.`, structure: name, slice: missing[0] };
      }),

  island: (checked) =>
    drawn(checked)
      .filter((roi) => roi.organ ?? (isTarget(roi) && !roi.derivation))
      .flatMap(({ name, slices }) => {
        const stray = islandsOf(slices, checked.grid);
        if (stray.length === 0) return [];
        return {
          text: `${name} has a separate piece on ${plural(stray.length, 'slice')}.`,
          structure: name,
          slice: stray[0],
        };
      }),

  overlap: (checked) =>
    organsIn(checked).flatMap((a, i, all) =>
      all.slice(i + 1).flatMap((b) => {
        if (a.organ === b.organ || !touch(a.box, b.box)) return [];
        const shared = [...a.slices].flatMap(([slice, ours]) => {
          const theirs = b.slices.get(slice);
          if (!theirs) return [];
          return { slice, cc: (areaMm2(overlap(ours, theirs)) * cellWidth(checked.grid.z, slice)) / 1000 };
        });
        const cc = sum(shared.map((part) => part.cc));
        if (cc < LEAST_OVERLAP_CC) return [];
        const slice = maxBy(shared, (part) => part.cc)?.slice;
        return {
          text: `${a.name} and ${b.name} overlap by ${cc.toFixed(1)} cc.`,
          structure: a.name,
          other: b.name,
          slice,
        };
      }),
    ),

  volume: (checked) =>
    organsIn(checked).flatMap((roi) => {
      const [cc, [least, most]] = [volumeCc(roi.slices, checked.grid), PLAUSIBLE_CC[roi.organ]];
      if (cc >= least && cc <= most) return [];
      const text = `${roi.name} is ${cc.toFixed(0)} cc, outside the plausible ${least} to ${most}.`;
      return { text, structure: roi.name, slice: middleOf(roi) };
    }),

  end: (checked) =>
    drawn(checked)
      .filter((roi) => roi.organ ?? isTarget(roi))
      .flatMap(({ name, slices }) => {
        const slice = [checked.grid.z.length - 1, 0].find((end) => slices.has(end));
        if (slice === undefined) return [];
        return { text: `${name} reaches the end of the scan and may be cut short.`, structure: name, slice };
      }),

  metal(checked) {
    const [organs, midline] = [organsIn(checked), midlineOf(drawn(checked))];
    const sliceOf = ({ box }: Metal): number => nearestIndex(checked.grid.z, boxCentre(box)[2]);
    const isProsthesis = (piece: Metal): boolean =>
      piece.cc >= LEAST_PROSTHESIS_CC &&
      Math.abs(xOf(piece) - (midline ?? Infinity)) >= PROSTHESIS.leastOffsetMm &&
      organs.some(({ box }) => touch(padBox(box, PROSTHESIS.reachMm), piece.box));
    const hips = (['left', 'right'] as const).flatMap((side) => {
      const piece = checked.metal.find(
        (each) => isProsthesis(each) && xOf(each) > (midline ?? 0) === (side === 'left'),
      );
      if (!piece) return [];
      const femur = organs.find(({ organ }) => organ === (side === 'left' ? 'Femur_Head_L' : 'Femur_Head_R'));
      const text = `The ${side} hip holds a prosthesis or other metal. Check that femur, and the organs in its streaks.`;
      return { text, structure: femur?.name, slice: nearestIndex(checked.grid.z, piece.box.max[2] - 15) };
    });
    const small = checked.metal.filter((piece) => !isProsthesis(piece));
    const near = organs.flatMap(({ name, organ, box }) => {
      // A femur's box takes in much else, and its densest bone can pass for a speck of metal.
      const piece = small.find(
        (each) => touch(padBox(box, METAL_REACH_MM), each.box) && (!isFemur(organ) || each.cc > 1),
      );
      return piece ? { text: `Metal lies in or near ${name}.`, structure: name, slice: sliceOf(piece) } : [];
    });
    return [...hips, ...near];
  },

  gaps({ grid: { z } }) {
    const steps = Array.from(z.subarray(1), (mm, k) => mm - z[k]);
    // A change of slice thickness is no gap: the step must be longer than the usual ones on both sides.
    const usual = (near: number[]): number => (near.length > 0 ? Math.min(...near) : 0);
    return steps.flatMap((mm, k) => {
      const around = Math.max(usual(steps.slice(Math.max(k - 3, 0), k)), usual(steps.slice(k + 1, k + 4)));
      if (around === 0 || mm < GAP_RATIO * around) return [];
      return {
        text: `The CT has a gap of ${mm.toFixed(1)} mm above slice ${k + 1}: a slice may be missing.`,
        slice: k,
      };
    });
  },
} satisfies Record<string, Check>;

export type CheckName = keyof typeof CHECKS;

/** Every finding, with those that block first. docs/review.md lists the rules. */
export function runChecks(checked: Checked, names = Object.keys(CHECKS) as CheckName[]): Finding[] {
  return names
    .flatMap((check) => (CHECKS[check] as Check)(checked).map((finding) => ({ ...finding, check })))
    .sort((a, b) => Number(b.blocks ?? false) - Number(a.blocks ?? false));
}

export function refuseIfBlocked(findings: readonly Finding[]): void {
  const blocking = findings.filter(({ blocks }) => blocks).map(({ text }) => text);
  if (blocking.length > 0) throw new InputError(`This must be mended first: ${blocking.join(' ')}`);
}
