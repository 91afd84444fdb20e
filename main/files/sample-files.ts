import { join } from 'node:path';
import { writeCtSeries } from '../../app/dicom/ct-writer';
import { writeRtstruct } from '../../app/dicom/rtstruct-writer';
import { samplePatient } from '../../app/training/synthetic/sample-patient';
import { writeFiles } from './output';

/** Writes the synthetic patient's slices to `CT/` and its true contours to `RS.dcm`. */
export function writeSamplePatient(folder: string, seed: number): void {
  const patient = samplePatient(seed);
  writeFiles([
    ...writeCtSeries(patient).map(
      (bytes, k) => [join(folder, 'CT', `CT${String(k + 1).padStart(4, '0')}.dcm`), bytes] as const,
    ),
    [join(folder, 'RS.dcm'), writeRtstruct(patient.truth, patient).bytes],
  ]);
}
