import * as z from 'zod';
import type { Scan } from '../imaging/scan';
import type { Dataset } from './dataset';

export const CT_IMAGE_STORAGE = '1.2.840.10008.5.1.4.1.1.2';
export const RT_STRUCTURE_SET_STORAGE = '1.2.840.10008.5.1.4.1.1.481.3';

/** The patient and study attributes that an RTSTRUCT shares with its CT. */
const SHARED_KEYWORDS = [
  'PatientName',
  'PatientID',
  'IssuerOfPatientID',
  'PatientBirthDate',
  'PatientSex',
  'StudyInstanceUID',
  'StudyDate',
  'StudyTime',
  'StudyID',
  'StudyDescription',
  'AccessionNumber',
  'ReferringPhysicianName',
  'FrameOfReferenceUID',
  'PositionReferenceIndicator',
] as const;

export type SharedAttributes = Readonly<Record<(typeof SHARED_KEYWORDS)[number], string>>;

const imageSchema = z.object({
  sopClassUid: z.string(),
  sopInstanceUid: z.string(),
  /** Counted from 1, in a multi-frame image. */
  frame: z.int().optional(),
});

/** Who and what a DICOM CT is: all that an RTSTRUCT needs to refer to it. */
export const identitySchema = z.object({
  shared: z.record(z.enum(SHARED_KEYWORDS), z.string()),
  seriesUid: z.string(),
  description: z.string(),
  patientPosition: z.string(),
  /** One for each slice of the scan. */
  images: z.array(imageSchema).readonly(),
});

export type ImageReference = Readonly<z.infer<typeof imageSchema>>;
export type SeriesIdentity = Readonly<z.infer<typeof identitySchema>>;

/** A DICOM CT without its voxels. */
export interface SeriesGeometry {
  readonly scan: Omit<Scan, 'data'>;
  readonly identity: SeriesIdentity;
}

export function sharedAttributesOf(dataset: Dataset): SharedAttributes {
  return Object.fromEntries(SHARED_KEYWORDS.map((keyword) => [keyword, dataset.text(keyword)])) as SharedAttributes;
}
