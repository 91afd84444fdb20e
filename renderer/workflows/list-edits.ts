import { blankRoi, namesOf, renamed, toRoi, withAdded, type Roi } from '../../app/editing/roi';
import { freeName } from '../../app/structures/names';
import { useStatus } from '../stores/status';
import { useStructures } from '../stores/structures';

function append(roi: Roi, label: string): void {
  const structures = useStructures();
  structures.commit(withAdded(structures.rois, [roi]), { label, roiId: roi.id });
}

export function addStructure(): void {
  const structures = useStructures();
  const roi = blankRoi('New', structures.rois);
  append(roi, 'Add structure');
  structures.renamingId = roi.id;
}

export function duplicate(roi: Roi): void {
  append(
    {
      ...roi,
      id: toRoi(roi).id,
      isLocked: false,
      automatic: undefined,
      doubt: undefined,
      type: roi.type === 'EXTERNAL' ? 'CONTROL' : roi.type,
    },
    `Duplicate ${roi.name}`,
  );
}

export function rename(roi: Roi, wanted: string): void {
  const structures = useStructures();
  if (!wanted.trim() || wanted === roi.name) return;
  const name = freeName(wanted, namesOf(structures.rois.filter(({ id }) => id !== roi.id)));
  structures.replace(renamed(roi, name), `Rename ${roi.name}`);
  if (name !== wanted.trim()) useStatus().remark(`"${wanted}" is taken or not valid in DICOM, so the name is ${name}.`);
}

export function remove(roi: Roi): void {
  const structures = useStructures();
  const { rois } = structures;
  const rest = rois.filter((other) => other !== roi);
  structures.commit(rest, { label: `Delete ${roi.name}`, roiId: roi.id });
  structures.selectedId = rest.at(Math.min(rois.indexOf(roi), rest.length - 1))?.id;
  useStatus().remark(`Deleted ${roi.name}. Ctrl+Z brings it back.`);
}

export function toggleLock(roi: Roi): void {
  useStructures().replace({ ...roi, isLocked: !roi.isLocked }, `${roi.isLocked ? 'Unlock' : 'Lock'} ${roi.name}`);
}
