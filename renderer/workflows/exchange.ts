import { plural } from '../../app/collections';
import type { Request } from '../../app/contract/messages';
import { toRoi, withAdded, type Rois } from '../../app/editing/roi';
import { finalApproval } from '../../app/review/approval';
import { request } from '../bridge';
import { fileName } from '../format';
import { useDialog } from '../stores/dialog';
import { usePatient } from '../stores/patient';
import { useSaving } from '../stores/saving';
import { useSettings } from '../stores/settings';
import { useStatus } from '../stores/status';
import { useStructures } from '../stores/structures';
import { frameOrgans } from './navigate';
import { passesChecks } from './review';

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

/** Only what goes into the file crosses to the main process. */
function outgoing(rois: Rois): Request<'export'> {
  const structures = rois.map((roi) => ({ ...roi, derivation: undefined, automatic: undefined, doubt: undefined }));
  return { caseId: usePatient().open.caseId, structures, keyholes: useSettings().current.keyholes };
}

const describe = (rois: Rois): string =>
  `${plural(rois.length, 'structure')}, ${finalApproval(rois) ? 'approved' : 'unapproved'},`;

export async function exportStructures(): Promise<void> {
  const [status, structures] = [useStatus(), useStructures()];
  const { rois } = structures;
  if (!(await passesChecks('Export'))) return;
  await status.run({ step: 'Exporting' }, async () => {
    const result = await request('export', outgoing(rois));
    if (!result) return;
    const told = `Exported ${describe(rois)} to ${result.path}`;
    structures.exported = rois;
    structures.log(told);
    status.tell('warning', ...result.warnings);
    status.tell('done', told);
  });
}

export async function sendStructures(): Promise<void> {
  const [status, structures, settings, dialog] = [useStatus(), useStructures(), useSettings(), useDialog()];
  const [{ rois }, { destinations }] = [structures, settings.current.network];
  if (destinations.length === 0) {
    dialog.page = 'network';
    return;
  }
  if (!(await passesChecks('Send'))) return;
  const name = await dialog.ask({
    title: 'Send the structures?',
    text: `${describe(rois)} will go as an RTSTRUCT to:`,
    answers: [['', 'Cancel'], ...destinations.map((each) => [each.name, each.name] as const)],
  });
  const destination = destinations.find((each) => each.name === name);
  if (!destination) return;
  await status.run({ step: `Sending to ${destination.name}` }, async () => {
    structures.log(`Asked to send ${describe(rois)} to ${destination.name}`);
    await useSaving().save();
    const { failure, warnings } = await request('send', { ...outgoing(rois), destination, by: settings.user });
    status.tell('warning', ...warnings);
    if (failure !== undefined)
      throw new Error(`Not sent. It will be tried again, and waits on the worklist. ${failure}`);
    structures.exported = rois;
    status.tell('done', `Sent ${describe(rois)} to ${destination.name}.`);
  });
}

export function saveReport(): Promise<void> {
  const [status, saving] = [useStatus(), useSaving()];
  return status.run({ step: 'Writing the report' }, async () => {
    await saving.save();
    if (saving.problem) throw new Error(saving.problem);
    const path = await request('report', { caseId: usePatient().open.caseId });
    if (path) status.tell('done', `Wrote the report to ${path}`);
  });
}
