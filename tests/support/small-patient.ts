import { boxOf, coveringGrid } from '../../app/imaging/grid';
import { resample } from '../../app/imaging/resample';
import { samplePatient } from '../../app/training/synthetic/sample-patient';

/** A synthetic patient on pixels twice as wide, which is a quarter of the work. */
export function smallPatient(seed) {
  const patient = samplePatient(seed);
  const grid = { ...coveringGrid(boxOf(patient.scan.grid), 2.5), z: patient.scan.grid.z };
  return { ...patient, scan: { ...patient.scan, grid, data: new Int16Array(resample(patient.scan, grid).data) } };
}
