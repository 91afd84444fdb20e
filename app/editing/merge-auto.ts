import type { AutoContours } from '../engines/auto-contour';
import { isApproved } from '../review/approval';
import { counterpartOf } from '../review/pairing';
import { isEmpty, toRoi, withAdded, withRoi, type Roi, type Rois } from './roi';

/** What to do where new automatic contours meet a structure that someone drew, edited or imported. */
export type OnConflict = 'keep' | 'beside' | 'replace';

export function automaticRois({ structures, doubts }: Pick<AutoContours, 'structures' | 'doubts'>): Rois {
  const byName = new Map(Object.entries(doubts));
  return structures.map((structure) => ({
    ...toRoi(structure),
    automatic: structure.slices,
    doubt: byName.get(structure.name),
  }));
}

function isReplaceable(roi: Roi): boolean {
  const isOurs = roi.generation === 'AUTOMATIC' && roi.generatedBy.startsWith('Trigone');
  return !roi.isLocked && !isApproved(roi) && roi.edits.size === 0 && !roi.derivation && (isEmpty(roi) || isOurs);
}

export function conflictsWith(rois: Rois, automatic: Rois): Rois {
  return automatic.flatMap(({ name }) => counterpartOf(name, rois) ?? []).filter((roi) => !isReplaceable(roi));
}

/** A structure that is replaced keeps its identity, name and colour, so recipes still find it. A locked one never is. */
export function withAutomatic(rois: Rois, automatic: Rois, onConflict: OnConflict): Rois {
  return automatic.reduce((all, structure) => {
    const old = counterpartOf(structure.name, rois);
    if (!old) return withAdded(all, [structure]);
    if (isReplaceable(old) || (onConflict === 'replace' && !old.isLocked)) {
      return withRoi(all, {
        ...structure,
        id: old.id,
        name: old.name,
        colour: old.colour,
        type: old.type || structure.type,
        marks: old.marks,
      });
    }
    if (onConflict !== 'beside') return all;
    // A structure set may have only one external contour.
    return withAdded(all, [
      {
        ...structure,
        name: `${structure.name}^AI`,
        type: structure.type === 'EXTERNAL' ? 'CONTROL' : structure.type,
      },
    ]);
  }, rois);
}
