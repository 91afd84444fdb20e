import { femoralHeadOf } from '../engines/curve/landmarks';
import type { ReferenceOffsets } from '../engines/curve/proposal';
import { InputError } from '../errors';
import { centroid, subtract, type Vec3 } from '../imaging/vector';
import { FEMURS, SOFT_ORGANS, type SoftOrgan } from '../structures/organs';
import type { LabelledCase } from './labelled-case';
import { organBodies } from './samples';

/** From the left femoral head to each wholly labelled organ's centroid. The right head gives the same, mirrored. */
export function offsetsIn(source: LabelledCase): [SoftOrgan, Vec3][] {
  const { grid } = source.scan;
  const bodies = organBodies(source);
  return SOFT_ORGANS.flatMap((organ) => {
    const body = bodies.get(organ);
    const isWhole =
      body && body.box.min[2] > grid.z[0] && grid.z.every((zMm) => source.labels.get(organ)?.isKnownAt(zMm));
    if (!isWhole) return [];
    return FEMURS.flatMap((side): [SoftOrgan, Vec3][] => {
      const femur = bodies.get(side);
      if (!femur) return [];
      const [x, y, z] = subtract(body.centroid, femoralHeadOf(femur, grid));
      return [[organ, [side === 'Femur_Head_L' ? x : -x, y, z]]];
    });
  });
}

export function meanOffsets(offsets: readonly [SoftOrgan, Vec3][]): ReferenceOffsets {
  const meanFor = (organ: SoftOrgan): Vec3 => {
    const found = offsets.filter(([name]) => name === organ).map(([, offset]) => offset);
    if (found.length === 0)
      throw new InputError(`No case has both a whole ${organ} and a femur. Add one to the case list.`);
    return centroid(found);
  };
  return { Prostate: meanFor('Prostate'), Bladder: meanFor('Bladder'), Rectum: meanFor('Rectum') };
}
