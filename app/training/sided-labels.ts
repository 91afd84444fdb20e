import { mean } from '../collections';
import { findComponents, maskOf, type Component } from '../imaging/components';
import { boxCentre, boxOf, type Grid, type Volume } from '../imaging/grid';
import { FEMURS, SOFT_ORGANS, type Organ } from '../structures/organs';

export type Masks = ReadonlyMap<Organ, Volume<Uint8Array>>;

const LEAST_FEMUR_PIECE_CC = 2;
const LEAST_FEMUR_OFFSET_MM = 30;

const bodyOf = (masks: Masks, organ: Organ): Component | undefined => {
  const mask = masks.get(organ);
  return mask && findComponents(mask, 0).at(0);
};

function midlineOf(masks: Masks, grid: Grid): number {
  const central = SOFT_ORGANS.flatMap((organ) => bodyOf(masks, organ)?.centroid[0] ?? []);
  return central.length > 0 ? mean(central) : boxCentre(boxOf(grid))[0];
}

/** Each piece of femur goes to the side on which it lies, whatever it was called. `from` says which label each came from. */
export function withSidesByPosition(masks: Masks, grid: Grid): { masks: Masks; from: Partial<Record<Organ, Organ>> } {
  const midline = midlineOf(masks, grid);
  const pieces = FEMURS.flatMap((named) => {
    const mask = masks.get(named);
    return (mask ? findComponents(mask, 0) : [])
      .filter(({ cc }) => cc >= LEAST_FEMUR_PIECE_CC)
      .map((piece) => ({ piece, named }));
  });
  const [sided, from] = [new Map(masks), {} as Partial<Record<Organ, Organ>>];
  for (const side of FEMURS) {
    const own = pieces.filter(({ piece }) => piece.centroid[0] > midline === (side === 'Femur_Head_L'));
    sided.delete(side);
    if (own.length === 0) continue;
    sided.set(
      side,
      maskOf(
        own.map(({ piece }) => piece),
        grid,
      ),
    );
    from[side] = own[0].named;
  }
  return { masks: sided, from };
}

/** Whether numbered labels lie as pelvic organs do. Another data set's 1 to 5 are a spleen, kidneys and so on. */
export function liesLikeAPelvis(masks: Masks, grid: Grid): boolean {
  const [prostate, bladder, rectum, ...femurs] = [...SOFT_ORGANS, ...FEMURS].map(
    (organ) => bodyOf(masks, organ)?.centroid,
  );
  const midline = midlineOf(masks, grid);
  const isBehind = (front: typeof prostate): boolean => !rectum || !front || rectum[1] > front[1];
  return (
    (!prostate || !bladder || bladder[2] > prostate[2]) &&
    isBehind(prostate) &&
    isBehind(bladder) &&
    [prostate, bladder, rectum].every((point) => !point || Math.abs(point[0] - midline) < LEAST_FEMUR_OFFSET_MM) &&
    femurs.every((point) => !point || Math.abs(point[0] - midline) > LEAST_FEMUR_OFFSET_MM)
  );
}
