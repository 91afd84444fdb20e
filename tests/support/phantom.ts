import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ctSliceAttributes, derivedIdentity } from '../../app/dicom/ct-writer';
import { encodeDicom } from '../../app/dicom/encode';
import { writeRtstruct } from '../../app/dicom/rtstruct-writer';
import { PATIENT_FRAME } from '../../app/imaging/orientation';

/** A CT series whose density is a function of position. */
export function phantom(grid, hounsfieldAt, { frame = PATIENT_FRAME, ...shared } = {}) {
  const data = new Int16Array(grid.x.length * grid.y.length * grid.z.length);
  let index = 0;
  for (const z of grid.z) for (const y of grid.y) for (const x of grid.x) data[index++] = hounsfieldAt(x, y, z);
  const identity = derivedIdentity(grid.z.length, 'Phantom', {
    PatientName: 'PHANTOM^TEST',
    PatientID: 'PH-1',
    ...shared,
  });
  return { scan: { grid, frame, data }, identity };
}

export const inputFile = (name, bytes) => ({ name, read: (length) => bytes.subarray(0, length) });

/** The series as files in memory. `change` may replace attributes of each slice. */
export function filesOf(series, change = () => ({})) {
  return series.identity.images.map((_, k) => {
    const attributes = ctSliceAttributes(series, k);
    return inputFile(`CT${String(k).padStart(4, '0')}.dcm`, encodeDicom({ ...attributes, ...change(attributes, k) }));
  });
}

export function writeCase(folder, series, structures = []) {
  mkdirSync(folder, { recursive: true });
  for (const file of filesOf(series)) writeFileSync(join(folder, file.name), file.read());
  if (structures.length > 0) writeFileSync(join(folder, 'RS.dcm'), writeRtstruct(structures, series).bytes);
  return folder;
}
