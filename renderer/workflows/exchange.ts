import { plural } from '../../app/collections';
import { isEmpty, isStale, namesOf, toRoi, withAdded } from '../../app/editing/roi';
import { request } from '../bridge';
import { fileName } from '../format';
import { useDialog } from '../stores/dialog';
import { usePatient } from '../stores/patient';
import { useSettings } from '../stores/settings';
import { useStatus } from '../stores/status';
import { useStructures } from '../stores/structures';
import { frameOrgans } from './navigate';

export async function importStructures(use: 'edit' | 'reference'): Promise<void> {
  const [status, structures] = [useStatus(), useStructures()];
  const path = await request('choosePath', { kind: 'structures' });
  if (!path) return;
  await status.run({ step: 'Reading the structures' }, async () => {
    const read = await request('readStructures', { caseId: usePatient().open.caseId, path });
    const wasEmpty = structures.rois.length === 0;
    if (use === 'reference') structures.reference = { name: fileName(path), structures: read.structures };
    else structures.commit(withAdded(structures.rois, read.structures.map(toRoi)), { label: 'Import' });
    if (wasEmpty) frameOrgans();
    status.tell('warning', ...read.warnings);
    status.tell(
      'done',
      `Imported ${plural(read.structures.length, 'structure')}${use === 'reference' ? ' as a dashed reference' : ''}.`,
    );
  });
}

async function acceptsStale(): Promise<boolean> {
  const { rois } = useStructures();
  const stale = rois.filter((roi) => !isEmpty(roi) && isStale(roi, rois));
  if (stale.length === 0) return true;
  const answer = await useDialog().ask({
    title: 'Export stale structures?',
    text: `${namesOf(stale).join(', ')}: made from contours that have changed since. Select one and press U to update it.`,
    answers: [
      ['back', 'Go back'],
      ['export', 'Export as they are'],
    ],
  });
  return answer === 'export';
}

export async function exportStructures(): Promise<void> {
  const [status, structures] = [useStatus(), useStructures()];
  if (!(await acceptsStale())) return;
  await status.run({ step: 'Exporting' }, async () => {
    const { rois } = structures;
    const result = await request('export', {
      caseId: usePatient().open.caseId,
      structures: rois.map((roi) => ({ ...roi, derivation: undefined })),
      keyholes: useSettings().current.keyholes,
    });
    if (!result) return;
    structures.exported = rois;
    const empty = namesOf(rois.filter(isEmpty));
    status.tell(
      'warning',
      ...result.warnings,
      ...(empty.length > 0 ? [`Exported without contours: ${empty.join(', ')}.`] : []),
    );
    status.tell('done', `Exported ${plural(rois.length, 'structure')} to ${result.path}`);
  });
}
