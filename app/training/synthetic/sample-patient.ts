import { derivedIdentity } from '../../dicom/ct-writer';
import { dateAndTime } from '../../dicom/encode';
import type { CtSeries } from '../../dicom/series';
import { withFemurCut } from '../../structures/femur-cut';
import { ORGANS, standardStructure } from '../../structures/organs';
import type { Structure } from '../../structures/structure';
import { syntheticPelvis } from './pelvis';

const FEMUR_LENGTH_MM = 100;
const idOf = (seed: number): string => `SYNTHETIC-${seed}`;
export const SAMPLE_PATIENT_ID = idOf(0);

/** The synthetic patient of the first start and the tests, with its true contours. Only its UIDs and dates vary. */
export function samplePatient(seed = 0): CtSeries & { truth: Structure[] } {
  const { scan, contours } = syntheticPelvis(seed);
  const [date, time] = dateAndTime(new Date());
  const identity = derivedIdentity(scan.grid.z.length, 'Synthetic CT, not a real patient', {
    PatientName: 'SYNTHETIC^SAMPLE',
    PatientID: idOf(seed),
    PatientSex: 'M',
    StudyDate: date,
    StudyTime: time,
    StudyDescription: 'Synthetic pelvis, not a real patient',
  });
  const truth = [...ORGANS, 'External' as const].map((name) => {
    const slices = withFemurCut(name, contours.get(name) ?? new Map(), scan.grid.z, FEMUR_LENGTH_MM);
    return standardStructure(name, slices, 'True contour of the synthetic pelvis');
  });
  return { scan, identity, truth };
}
