import { maxBy } from '../../app/collections';
import { redo, undo } from '../../app/editing/history';
import { roiWithId, type Roi } from '../../app/editing/roi';
import { padBox, unionBox } from '../../app/imaging/grid';
import { isApproved } from '../../app/review/approval';
import { centreOf, signedArea } from '../../app/structures/loop';
import { standardNameOf } from '../../app/structures/organs';
import { boxOfSlices } from '../../app/structures/structure';
import { usePatient } from '../stores/patient';
import { useStatus } from '../stores/status';
import { useStructures } from '../stores/structures';
import { useView } from '../stores/view';

/** Centres all three views on the structure's middle slice. */
export function jumpTo({ id, slices, marks }: Roi): void {
  useStructures().selectedId = id;
  const middle = [...slices].at(slices.size >> 1);
  if (middle) {
    const [x, y] = centreOf([maxBy(middle[1], (loop) => Math.abs(signedArea(loop))) ?? middle[1][0]]);
    useView().centreOn([x, y, usePatient().grid.z[middle[0]]]);
  } else if (marks.length > 0) useView().centreOn(marks[0].points[0]);
}

/** Shows the organs, and selects the prostate if there is one. */
export function frameOrgans(): void {
  const organs = useStructures().rois.filter(
    ({ name, slices }) => slices.size > 0 && (standardNameOf(name) ?? 'External') !== 'External',
  );
  const boxes = organs.flatMap(({ slices }) => boxOfSlices(slices, usePatient().grid) ?? []);
  if (boxes.length === 0) return;
  jumpTo(organs.find(({ name }) => standardNameOf(name) === 'Prostate') ?? organs[0]);
  useView().frame(padBox(boxes.reduce(unionBox), 18));
}

export function selectNeighbour(step: number): void {
  const structures = useStructures();
  const { rois, selected } = structures;
  const next = selected && rois.at((rois.indexOf(selected) + step) % rois.length);
  if (!next) return;
  structures.selectedId = next.id;
  if (!next.slices.has(useView().slice)) jumpTo(next);
}

export function selectNextUnapproved(): void {
  const next = useStructures().rois.find((roi) => !isApproved(roi));
  if (next) jumpTo(next);
}

/** Undoes or redoes a step, and returns to where it happened. */
export function travel(direction: 'undo' | 'redo'): void {
  const structures = useStructures();
  const { history } = structures;
  const note = (direction === 'undo' ? history.done : history.undone).at(-1)?.note;
  if (!note) return;
  structures.history = (direction === 'undo' ? undo : redo)(history);
  const roi = roiWithId(structures.rois, note.roiId);
  if (roi) {
    structures.selectedId = roi.id;
    structures.hiddenIds.delete(roi.id);
  }
  if (note.slice !== undefined) useView().goTo(2, note.slice);
  const told = `${direction === 'undo' ? 'Undone' : 'Redone'}: ${note.label}`;
  structures.log(told);
  useStatus().remark(told);
}
