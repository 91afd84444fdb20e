import { join } from 'node:path';
import { ctSliceAttributes } from '../../app/dicom/ct-writer';
import { encodeDicom } from '../../app/dicom/encode';
import { writeRtstruct } from '../../app/dicom/rtstruct-writer';
import type { CtSeries } from '../../app/dicom/series';
import type { Structure } from '../../app/structures/structure';
import { samplePatient } from '../../app/training/synthetic/sample-patient';
import { writeFiles } from './output';

/** Writes the slices to `CT/` and the structures to `RS.dcm`. */
export function writePatientFiles(folder: string, series: CtSeries, structures: readonly Structure[]): void {
  function* files(): Generator<[string, Uint8Array]> {
    for (const k of series.identity.images.keys())
      yield [join(folder, 'CT', `CT${String(k + 1).padStart(4, '0')}.dcm`), encodeDicom(ctSliceAttributes(series, k))];
    yield [join(folder, 'RS.dcm'), writeRtstruct(structures, series).bytes];
  }
  writeFiles(files());
}

export function writeSamplePatient(folder: string, seed: number): void {
  const patient = samplePatient(seed);
  writePatientFiles(folder, patient, patient.truth);
}
