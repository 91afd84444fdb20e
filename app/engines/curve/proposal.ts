import { maxBy } from '../../collections';
import { componentAbove, findComponents, type Component } from '../../imaging/components';
import { padBox, unionBox, type Box } from '../../imaging/grid';
import { add, centroid, distance, scale, subtract, type Vec3 } from '../../imaging/vector';
import { SOFT_ORGANS, type Femur, type Organ, type SoftOrgan } from '../../structures/organs';
import type { CoarseMaps } from './coarse';
import { femoralHeadOf } from './landmarks';
import type { Plan } from './plan';

/** From the left femoral head to each organ's centroid. The right head's are their mirror images. */
export type ReferenceOffsets = Record<SoftOrgan, Vec3>;

const LEAST_FEMUR_CC = 8;
const LEAST_ORGAN_CC = 1;
/** How far an organ's centroid lies from its reference point, as a standard deviation across patients. */
const REFERENCE_SPREAD_MM = 35;

const bell = (distanceMm: number): number => Math.exp(-((distanceMm / REFERENCE_SPREAD_MM) ** 2) / 2);

function referencePoint(side: Femur, head: Vec3, [x, y, z]: Vec3): Vec3 {
  return add(head, [side === 'Femur_Head_L' ? x : -x, y, z]);
}

interface FoundFemur {
  readonly side: Femur;
  readonly body: Component;
  readonly head: Vec3;
}

/**
 * A femur's side is the one on which the soft organs lie where its head predicts them.
 * A bone that predicts none, as a humerus does, is no femur.
 */
function findFemurs(maps: CoarseMaps, parts: Record<SoftOrgan, Component[]>, offsets: ReferenceOffsets): FoundFemur[] {
  const bones = findComponents(maps.Femur, 0.5).filter((bone) => bone.cc >= LEAST_FEMUR_CC);
  return (['Femur_Head_L', 'Femur_Head_R'] as const).flatMap((side) => {
    const candidates = bones
      .map((body) => ({ side, body, head: femoralHeadOf(body, maps.Femur.grid) }))
      .filter(({ head }) =>
        SOFT_ORGANS.some((organ) =>
          parts[organ].some(
            (part) =>
              part.cc >= LEAST_FEMUR_CC &&
              distance(part.centroid, referencePoint(side, head, offsets[organ])) < 2 * REFERENCE_SPREAD_MM,
          ),
        ),
      );
    return candidates.slice(0, 1);
  });
}

/** The coarse organ with a margin, together with the same box moved to the mixed centroid. */
function fittedRegion(part: Component, mixed: Vec3, marginMm: number): Box {
  const shift = subtract(mixed, part.centroid);
  return padBox(unionBox(part.box, { min: add(part.box.min, shift), max: add(part.box.max, shift) }), marginMm);
}

/** He 2018, III-A2: a region for each organ, guided by the femoral heads. Gives nothing where there is no pelvis. */
export function proposeRegions(maps: CoarseMaps, plan: Plan, offsets: ReferenceOffsets): Map<Organ, Box> | undefined {
  const partsOf = (organ: SoftOrgan): Component[] =>
    findComponents(maps[organ], 0.5).filter((part) => part.cc >= LEAST_ORGAN_CC);
  const parts = { Prostate: partsOf('Prostate'), Bladder: partsOf('Bladder'), Rectum: partsOf('Rectum') };
  const femurs = findFemurs(maps, parts, offsets);
  if (femurs.length === 0) return undefined;

  const { fit, marginMm, fixedSizeMm } = plan.regions;
  const regions = new Map<Organ, Box>();
  for (const organ of SOFT_ORGANS) {
    const reference = centroid(femurs.map(({ side, head }) => referencePoint(side, head, offsets[organ])));
    const near = parts[organ].filter((part) => distance(part.centroid, reference) < 3 * REFERENCE_SPREAD_MM);
    const part = maxBy(near, ({ cc, centroid }) => cc * bell(distance(centroid, reference)));
    const mixed = part ? centroid([part.centroid, reference]) : reference;
    const fixed = padBox({ min: mixed, max: mixed }, scale(fixedSizeMm[organ], 0.5));
    regions.set(organ, part && fit === 'coarse' ? fittedRegion(part, mixed, marginMm) : fixed);
  }
  for (const { side, body } of femurs) {
    const upper = componentAbove(body, maps.Femur.grid, body.box.max[2] - plan.femurLengthMm);
    regions.set(side, padBox(upper.box, marginMm));
  }
  return regions;
}
