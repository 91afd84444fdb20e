import { nearestIndex, type Axis } from '../imaging/grid';
import { withoutApprovals } from '../review/approval';
import type { Slices } from '../structures/structure';
import type { Work } from './work';

export const LATE_WARNINGS = {
  arriving:
    'More slices of this CT are arriving, so nothing stays approved. Open the case again once they are all here.',
  redrawn: 'More slices of this CT arrived, and it was contoured again. Review it from the start.',
  kept: 'More slices of this CT arrived. Your contours are kept, but none is approved, and the new slices have none. Auto-contour again.',
};

/** Whether anything in it is a person's, and so could not be made again. */
export const hasHandwork = ({ rois, reference }: Work): boolean =>
  reference !== undefined || rois.some(({ review, automatic }) => review !== undefined || !automatic);

/** The work on a CT that has since gained slices. Each outline stays at its height; nothing stays approved or seen. */
export function carriedOver({ rois, reference }: Work, from: Axis, to: Axis): Work {
  const moved = <T>(bySlice: ReadonlyMap<number, T>): Map<number, T> =>
    new Map([...bySlice].map(([slice, value]) => [nearestIndex(to, from[slice]), value]));
  // A derived structure is fresh while its inputs are the very values that its sources hold.
  const done = new Map<Slices, Slices>();
  const contours = (slices: Slices): Slices =>
    done.get(slices) ?? done.set(slices, moved(slices)).get(slices) ?? slices;
  return {
    rois: withoutApprovals(rois).map((roi) => ({
      ...roi,
      slices: contours(roi.slices),
      edits: moved(roi.edits),
      derivation: roi.derivation && { ...roi.derivation, inputs: roi.derivation.inputs.map(contours) },
      automatic: roi.automatic && contours(roi.automatic),
      doubt: roi.doubt && moved(roi.doubt),
    })),
    reference: reference && {
      ...reference,
      structures: reference.structures.map((each) => ({ ...each, slices: contours(each.slices) })),
    },
    seen: new Set(),
    isExported: false,
  };
}
