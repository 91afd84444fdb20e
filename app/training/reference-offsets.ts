import { femoralHeadOf } from '../engines/curve/landmarks';
import type { ReferenceOffsets } from '../engines/curve/proposal';
import { InputError } from '../errors';
import { centroid, subtract, type Vec3 } from '../imaging/vector';
import { FEMURS, SOFT_ORGANS, type SoftOrgan } from '../structures/organs';
import type { LabelledCase } from './labelled-case';
import { organBodies } from './samples';

export type Offset = readonly [SoftOrgan, Vec3];

/** From the left femoral head to each wholly labelled organ's centroid. The right head gives the same, mirrored. */
export function offsetsIn(source: LabelledCase): Offset[] {
  const { grid } = source.scan;
  const bodies = organBodies(source);
  return SOFT_ORGANS.flatMap((organ) => {
    const body = bodies.get(organ);
    const isWhole =
      body && body.box.min[2] > grid.z[0] && grid.z.every((zMm) => source.labels.get(organ)?.isKnownAt(zMm));
    if (!isWhole) return [];
    return FEMURS.flatMap((side): Offset[] => {
      const femur = bodies.get(side);
      if (!femur) return [];
      const [x, y, z] = subtract(body.centroid, femoralHeadOf(femur, grid));
      return [[organ, [side === 'Femur_Head_L' ? x : -x, y, z]]];
    });
  });
}

/** `earlier` stands for any organ that no case shows. */
export function meanOffsets(offsets: readonly Offset[], earlier?: ReferenceOffsets): ReferenceOffsets {
  const meanFor = (organ: SoftOrgan): Vec3 => {
    const found = offsets.filter(([name]) => name === organ).map(([, offset]) => offset);
    if (found.length > 0) return centroid(found);
    if (earlier) return earlier[organ];
    throw new InputError(`No case has both a whole ${organ} and a femur. Add one, or use --from bundled.`);
  };
  return { Prostate: meanFor('Prostate'), Bladder: meanFor('Bladder'), Rectum: meanFor('Rectum') };
}
