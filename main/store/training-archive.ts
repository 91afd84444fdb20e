import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { unpackWork } from '../../app/cases/work';
import { groupBy } from '../../app/collections';
import { derivedIdentity } from '../../app/dicom/ct-writer';
import { InputError } from '../../app/errors';
import { isApproved } from '../../app/review/approval';
import { namesIn } from '../files/names-in';
import { writePatientFiles } from '../files/patient-files';
import { loadCase } from './cases';
import { readWorklist } from './worklist';

/**
 * Writes every approved case as DICOM, for `trigone train`, and says how many. Names, IDs, dates and UIDs are replaced;
 * one patient's scans share a random ID, so that training keeps them together.
 */
export function exportApproved(store: string, folder: string): number {
  if (namesIn(folder).length > 0) throw new InputError(`${folder}: it is not empty. Choose an empty folder.`);
  const approved = readWorklist(store).filter(({ state }) => state === 'approved');
  let count = 0;
  for (const rows of groupBy(approved, ({ patientId, id }) => patientId || id).values()) {
    const PatientID = randomUUID().slice(0, 13);
    for (const [scanNumber, { id }] of rows.entries()) {
      const { opened, packed } = loadCase(store, id);
      const [{ scan }, { rois }] = [opened.input, unpackWork(packed)];
      if (!rois.every(isApproved)) continue;
      const identity = derivedIdentity(scan.grid.z.length, 'Approved in Trigone', {
        PatientName: 'ANONYMOUS',
        PatientID,
      });
      const structures = rois.map((roi) => ({
        ...roi,
        review: roi.review && { ...roi.review, by: 'Reviewer', at: new Date().toISOString() },
      }));
      writePatientFiles(join(folder, PatientID, `scan-${scanNumber + 1}`), { scan, identity }, structures);
      count++;
    }
  }
  return count;
}
