import { plural } from '../../app/collections';
import { edited } from '../../app/editing/roi';
import { mapOutlines, withOutlines } from '../../app/structures/structure';
import { useStatus } from '../stores/status';
import { useStructures } from '../stores/structures';
import { useView } from '../stores/view';
import { commitSlices, editableRoi } from '../tools/drafting';

/** 1 is towards the head. */
type Direction = 1 | -1;

const wordFor = (direction: Direction): string => (direction > 0 ? 'above' : 'below');

export function clearSlice(): void {
  const roi = editableRoi();
  if (roi) commitSlices(roi, withOutlines(roi.slices, [[useView().slice, []]]), 'Clear slice');
}

/** Copies the nearest outline in that direction. */
export function copyFrom(direction: Direction): void {
  const roi = editableRoi();
  if (!roi) return;
  const { slice } = useView();
  const source = [...roi.slices].filter(([other]) => Math.sign(other - slice) === direction).at(direction > 0 ? 0 : -1);
  if (source) commitSlices(roi, withOutlines(roi.slices, [[slice, source[1]]]), `Copy from ${wordFor(direction)}`);
  else useStatus().remark(`${roi.name} has no outline ${wordFor(direction)} this slice.`);
}

export function trim(direction: Direction): void {
  const roi = editableRoi();
  if (!roi) return;
  const { slice } = useView();
  const slices = mapOutlines(roi.slices, (outline, other) => (Math.sign(other - slice) === direction ? [] : outline));
  useStructures().replace(edited(roi, slices, 'computed'), `Trim ${wordFor(direction)}`, slice);
  useStatus().remark(
    `Removed ${plural(roi.slices.size - slices.size, 'slice')} of ${roi.name} ${wordFor(direction)} this one.`,
  );
}
