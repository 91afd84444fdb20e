import type { WorklistRow } from '../../app/cases/entry';
import { plural } from '../../app/collections';
import { request } from '../bridge';
import { formatPersonName } from '../format';
import { useDialog } from '../stores/dialog';
import { useStatus } from '../stores/status';
import { useWorklist } from '../stores/worklist';

export async function deleteCase({ id, patientName, patientId }: WorklistRow): Promise<void> {
  const answer = await useDialog().ask({
    title: `Delete ${[formatPersonName(patientName), patientId].filter(Boolean).join(', ') || 'this case'}?`,
    text: 'Its stored CT, contours and audit trail go for good. The files it came from, and any export, are left alone.',
    answers: [
      ['keep', 'Keep it'],
      ['delete', 'Delete the case'],
    ],
  });
  if (answer !== 'delete') return;
  await useStatus().run({ step: 'Deleting' }, async () => {
    await request('deleteCase', { id });
    await useWorklist().refresh();
  });
}

export async function exportApproved(): Promise<void> {
  const status = useStatus();
  const path = await request('choosePath', { kind: 'archive' });
  if (!path) return;
  await status.run({ step: 'Writing the approved cases' }, async () => {
    const count = await request('exportApproved', { path });
    if (count === 0) status.tell('warning', 'No case is approved, so nothing was written.');
    else status.tell('done', `Wrote ${plural(count, 'case')}, without names or IDs, to ${path}`);
  });
}
