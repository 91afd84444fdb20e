import { cellWidth, planeOf } from '../imaging/grid';
import { toPatient } from '../imaging/orientation';
import { encodeDicom, type Attributes } from './encode';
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

export function writeCtSeries(series: CtSeries): Uint8Array[] {
  return series.identity.images.map((_, slice) => encodeDicom(ctSliceAttributes(series, slice)));
}
