import { edited, roiWithId, type Roi } from '../../app/editing/roi';
import { changedSlices, type Slices } from '../../app/structures/structure';
import { useStatus } from '../stores/status';
import { useStructures } from '../stores/structures';
import { useTools } from '../stores/tools';
import { useView } from '../stores/view';
import type { Gesture, ToolEvent } from './tool';

/** The selected structure, or a remark on why it cannot be edited. Nothing is ever changed unseen. */
export function editableRoi(): Roi | undefined {
  const { selected, hiddenIds } = useStructures();
  const { remark } = useStatus();
  if (!selected) remark('There is no structure to draw. Auto-contour, or add one with Ctrl+N.');
  else if (selected.isLocked) remark(`${selected.name} is locked. Press L to unlock it.`);
  else if (hiddenIds.has(selected.id)) remark(`${selected.name} is hidden. Press Shift+H to show it.`);
  else return selected;
  return undefined;
}

export function endGesture(): void {
  useTools().gesture = undefined;
  useStructures().draft = undefined;
}

export function commitSlices({ id }: Roi, slices: Slices, label: string): void {
  const [structures, view] = [useStructures(), useView()];
  const roi = roiWithId(structures.rois, id);
  if (!roi) return;
  const changed = changedSlices(roi.slices, slices);
  structures.replace(
    edited(roi, slices, 'drawn'),
    label,
    changed.includes(view.slice) ? view.slice : changed.at(changed.length >> 1),
  );
}

/** A drag that reshapes a structure live, and becomes one undo step on release. */
export function reshaping(roi: Roi, label: string, start: ToolEvent, shapeAt: (event: ToolEvent) => Slices): Gesture {
  const structures = useStructures();
  const move = (event: ToolEvent): void => {
    structures.draft = { roiId: roi.id, slices: shapeAt(event) };
  };
  move(start);
  return {
    plane: start.plane,
    move,
    release() {
      commitSlices(roi, structures.draft?.slices ?? roi.slices, label);
      endGesture();
    },
  };
}
