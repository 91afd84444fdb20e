import { cellWidth, planeOf } from '../imaging/grid';
import { toPatient } from '../imaging/orientation';
import { Dataset } from './dataset';
import { newUid, type Attributes } from './encode';
import { CT_IMAGE_STORAGE, sharedAttributesOf, type SeriesIdentity, type SharedAttributes } from './identity';
import type { CtSeries } from './series';

/** The attributes of one slice of a derived CT, such as the synthetic patient's. */
export function ctSliceAttributes(
  { scan, identity }: CtSeries,
  slice: number,
): Attributes & { SOPClassUID: string; SOPInstanceUID: string } {
  const { grid, frame } = scan;
  return {
    ...identity.shared,
    SOPClassUID: identity.images[slice].sopClassUid,
    SOPInstanceUID: identity.images[slice].sopInstanceUid,
    ImageType: 'DERIVED\\SECONDARY\\AXIAL',
    Modality: 'CT',
    Manufacturer: 'Trigone',
    BodyPartExamined: 'PELVIS',
    SeriesInstanceUID: identity.seriesUid,
    SeriesDescription: identity.description,
    SeriesNumber: 1,
    AcquisitionNumber: 1,
    InstanceNumber: slice + 1,
    PatientPosition: identity.patientPosition,
    KVP: '',
    SliceThickness: cellWidth(grid.z, slice),
    ImagePositionPatient: toPatient(frame, [grid.x[0], grid.y[0], grid.z[slice]]),
    ImageOrientationPatient: [...frame[0], ...frame[1]],
    PixelSpacing: [cellWidth(grid.y), cellWidth(grid.x)],
    SamplesPerPixel: 1,
    PhotometricInterpretation: 'MONOCHROME2',
    Rows: grid.y.length,
    Columns: grid.x.length,
    BitsAllocated: 16,
    BitsStored: 16,
    HighBit: 15,
    PixelRepresentation: 1,
    RescaleIntercept: 0,
    RescaleSlope: 1,
    PixelData: planeOf(scan, slice),
  };
}

/** An identity with new UIDs, for a CT that we write. What `shared` does not give is empty. */
export function derivedIdentity(
  slices: number,
  description: string,
  shared: Partial<SharedAttributes>,
): SeriesIdentity {
  return {
    shared: {
      ...sharedAttributesOf(new Dataset({})),
      StudyInstanceUID: newUid(),
      FrameOfReferenceUID: newUid(),
      StudyID: '1',
      ...shared,
    },
    seriesUid: newUid(),
    description,
    patientPosition: 'HFS',
    images: Array.from({ length: slices }, () => ({ sopClassUid: CT_IMAGE_STORAGE, sopInstanceUid: newUid() })),
  };
}
