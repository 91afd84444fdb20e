import type { Axis } from '../imaging/grid';
import { isFemur } from './organs';
import type { Slices } from './structure';

/** A femur is kept down to `lengthMm` below its top, which is by default its highest slice. Any other organ is whole. */
export function withFemurCut(
  name: string,
  slices: Slices,
  z: Axis,
  lengthMm: number,
  topMm = z[Math.max(...slices.keys())],
): Slices {
  return isFemur(name) ? new Map([...slices].filter(([slice]) => z[slice] >= topMm - lengthMm)) : slices;
}
