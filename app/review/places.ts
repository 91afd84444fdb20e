import { maxBy, range } from '../collections';
import type { Roi, Rois } from '../editing/roi';
import type { Point } from '../structures/loop';
import { isApproved } from './approval';
import { DOUBTFUL_SHARE, type SliceDoubt } from './doubt';

/** One structure on one slice. */
export interface Place extends SliceDoubt {
  readonly roi: Roi;
  readonly slice: number;
  /** Among the most doubtful fifth. */
  readonly isDoubtful: boolean;
}

/** Doubt is about what the engine drew, so it ends where a person has edited the slice or approved the structure. */
export const doubtOn = (roi: Roi, slice: number): SliceDoubt | undefined =>
  isApproved(roi) || roi.edits.has(slice) ? undefined : roi.doubt?.get(slice);

/** Most doubtful first. Which are the top fifth is fixed by the engine's result, and does not slide as they are settled. */
export function placesIn(rois: Rois): Place[] {
  const all = rois
    .flatMap((roi) => [...(roi.doubt ?? [])].map(([slice, doubt]) => ({ roi, slice, ...doubt })))
    .sort((a, b) => b.areaMm2 - a.areaMm2);
  return all
    .map((place, rank) => ({ ...place, isDoubtful: rank < DOUBTFUL_SHARE * all.length }))
    .filter(({ roi, slice }) => doubtOn(roi, slice));
}

export function worstSpot({ spots }: SliceDoubt): Point | undefined {
  const spot = maxBy(range(0, spots.length / 3), (i) => spots[3 * i + 2]);
  return spot === undefined ? undefined : [spots[3 * spot], spots[3 * spot + 1]];
}
