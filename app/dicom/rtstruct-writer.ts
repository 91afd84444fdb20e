import { InputError } from '../errors';
import { cellWidth, nearestIndex } from '../imaging/grid';
import { toPatient, type Frame } from '../imaging/orientation';
import { describeReview, finalApproval } from '../review/approval';
import { withKeyholes } from '../structures/keyholes';
import { withoutRepeats, type Loop } from '../structures/loop';
import { SAFE_NAME_LENGTH, freeName } from '../structures/names';
import { standardNameOf } from '../structures/organs';
import { slicesFrom, type Structure } from '../structures/structure';
import { SOFTWARE_VERSION, dateAndTime, encodeDicom, newUid, type Attributes } from './encode';
import { RT_STRUCTURE_SET_STORAGE, type ImageReference, type SeriesGeometry } from './identity';
import { readRtstruct } from './rtstruct-reader';

export interface ExportOptions {
  /** Write holes as keyholes instead of nested contours. */
  readonly keyholes?: boolean;
}

const DETACHED_STUDY_MANAGEMENT = '1.2.840.10008.3.1.2.3.1';
const READ_BACK_TOLERANCE_MM = 1e-4;

function imageItem(image: ImageReference): Attributes {
  return {
    ReferencedSOPClassUID: image.sopClassUid,
    ReferencedSOPInstanceUID: image.sopInstanceUid,
    ReferencedFrameNumber: image.frame,
  };
}

function writableLoop(loop: Loop): Loop[] {
  const corners = withoutRepeats(loop.map((mm) => Math.round(mm * 1e5) / 1e5));
  return corners ? [corners] : [];
}

function inPatient(loop: Loop, zMm: number, [across, down, up]: Frame): number[] {
  const values: number[] = [];
  for (let i = 0; i < loop.length; i += 2)
    for (let a = 0; a < 3; a++) values.push(across[a] * loop[i] + down[a] * loop[i + 1] + up[a] * zMm);
  return values;
}

/** IHE-RO asks for a type on every ROI, and some systems export none. */
function fallbackType({ name, marks }: Structure): string {
  const standard = standardNameOf(name);
  if (standard) return standard === 'External' ? 'EXTERNAL' : 'ORGAN';
  return marks.length > 0 ? 'MARKER' : 'CONTROL';
}

function writable(structure: Structure, { keyholes }: ExportOptions): Structure {
  const outlines = [...structure.slices].map(
    ([slice, outline]) => [slice, (keyholes ? withKeyholes(outline) : outline).flatMap(writableLoop)] as const,
  );
  return { ...structure, type: structure.type || fallbackType(structure), slices: slicesFrom(outlines) };
}

function contourItems({ slices, marks }: Structure, { scan, identity }: SeriesGeometry): Attributes[] | undefined {
  const { z } = scan.grid;
  const item = (kind: string, values: readonly number[], slice: number | undefined): Attributes => ({
    ContourImageSequence: slice === undefined ? undefined : [imageItem(identity.images[slice])],
    ContourGeometricType: kind,
    NumberOfContourPoints: values.length / 3,
    ContourData: values,
  });
  const items = [
    ...[...slices].flatMap(([slice, outline]) =>
      outline.map((loop) => item('CLOSED_PLANAR', inPatient(loop, z[slice], scan.frame), slice)),
    ),
    ...marks.map(({ kind, points }) => {
      const slice = nearestIndex(z, points[0][2]);
      const isWithin = points.every((point) => Math.abs(point[2] - z[slice]) <= cellWidth(z, slice) / 2);
      const values = points.flatMap((point) => toPatient(scan.frame, point));
      return item(kind, values, isWithin ? slice : undefined);
    }),
  ];
  return items.length > 0 ? items : undefined;
}

/** A typed name as one value of DICOM's PN. */
const personName = (typed: string): string => typed.replace(/[\\=\p{Cc}]/gu, ' ').slice(0, 64);

function approvalAttributes(structures: readonly Structure[]): Attributes {
  const approval = finalApproval(structures);
  if (!approval) return { ApprovalStatus: 'UNAPPROVED' };
  const [date, time] = dateAndTime(new Date(approval.at));
  return { ApprovalStatus: 'APPROVED', ReviewDate: date, ReviewTime: time, ReviewerName: personName(approval.by) };
}

function encodeStructureSet(structures: readonly Structure[], series: SeriesGeometry): Uint8Array {
  const { shared, seriesUid, images } = series.identity;
  const [date, time] = dateAndTime(new Date());
  return encodeDicom({
    ...shared,
    IssuerOfPatientID: shared.IssuerOfPatientID || undefined,
    SOPClassUID: RT_STRUCTURE_SET_STORAGE,
    SOPInstanceUID: newUid(),
    InstanceCreationDate: date,
    InstanceCreationTime: time,
    Modality: 'RTSTRUCT',
    SeriesInstanceUID: newUid(),
    SeriesNumber: 1,
    SeriesDescription: 'Trigone structures',
    InstanceNumber: 1,
    OperatorsName: '',
    Manufacturer: 'Trigone',
    ManufacturerModelName: 'Trigone',
    SoftwareVersions: SOFTWARE_VERSION,
    StructureSetLabel: 'Trigone',
    StructureSetDate: date,
    StructureSetTime: time,
    ...approvalAttributes(structures),
    ReferencedFrameOfReferenceSequence: [
      {
        FrameOfReferenceUID: shared.FrameOfReferenceUID,
        RTReferencedStudySequence: [
          {
            ReferencedSOPClassUID: DETACHED_STUDY_MANAGEMENT,
            ReferencedSOPInstanceUID: shared.StudyInstanceUID,
            RTReferencedSeriesSequence: [{ SeriesInstanceUID: seriesUid, ContourImageSequence: images.map(imageItem) }],
          },
        ],
      },
    ],
    StructureSetROISequence: structures.map((structure, i) => ({
      ROINumber: i + 1,
      ReferencedFrameOfReferenceUID: shared.FrameOfReferenceUID,
      ROIName: structure.name,
      ROIDescription: describeReview(structure),
      ROIGenerationAlgorithm: structure.generation,
      ROIGenerationDescription: structure.generatedBy.slice(0, 64) || undefined,
    })),
    ROIContourSequence: structures.map((structure, i) => ({
      ReferencedROINumber: i + 1,
      ROIDisplayColor: structure.colour,
      ContourSequence: contourItems(structure, series),
    })),
    RTROIObservationsSequence: structures.map(({ type, codes, review }, i) => ({
      ObservationNumber: i + 1,
      ReferencedROINumber: i + 1,
      RTROIInterpretedType: type,
      ROIInterpreter: review?.status === 'approved' ? personName(review.by) : '',
      RTROIIdentificationCodeSequence:
        codes.length === 0
          ? undefined
          : codes.map((code) => ({
              CodeValue: code.value,
              CodingSchemeDesignator: code.scheme,
              CodingSchemeVersion: code.schemeVersion,
              CodeMeaning: code.meaning,
            })),
    })),
  });
}

function isSame(a: Structure, b: Structure | undefined): boolean {
  const coordinates = ({ slices, marks }: Structure): Float64Array[] => [
    Float64Array.from(slices.keys()),
    ...[...slices.values()].flat(),
    ...marks.map((mark) => Float64Array.from(mark.points.flat())),
  ];
  if (a.name !== b?.name || a.type !== b.type) return false;
  const [wanted, got] = [coordinates(a), coordinates(b)];
  return (
    wanted.length === got.length &&
    wanted.every(
      (values, i) =>
        values.length === got[i].length && values.every((mm, j) => Math.abs(mm - got[i][j]) <= READ_BACK_TOLERANCE_MM),
    )
  );
}

function checkExportable(structures: readonly Structure[], { identity }: SeriesGeometry): void {
  if (structures.length === 0)
    throw new InputError('There are no structures to export. Auto-contour or draw one first.');
  const uids = [identity.shared.FrameOfReferenceUID, identity.shared.StudyInstanceUID, identity.seriesUid];
  if (![...uids, ...identity.images.map((image) => image.sopInstanceUid)].every(Boolean)) {
    throw new InputError(
      'The CT lacks its frame of reference, study, series or image UIDs, so nothing can refer to it. Export the CT again.',
    );
  }
  const names = structures.map(({ name }) => name);
  const bad = names.find((name, i) => !name || name !== freeName(name, names.slice(0, i)));
  if (bad !== undefined)
    throw new InputError(`The structure name "${bad}" is empty, repeated or not valid in DICOM. Rename it.`);
}

/** An RTSTRUCT for the CT, read back and compared before it is returned. docs/dicom.md lists its rules. */
export function writeRtstruct(
  structures: readonly Structure[],
  series: SeriesGeometry,
  options: ExportOptions = {},
): { bytes: Uint8Array; warnings: string[] } {
  checkExportable(structures, series);
  const written = structures.map((structure) => writable(structure, options));
  const bytes = encodeStructureSet(written, series);
  const read = readRtstruct('the new RTSTRUCT', bytes, series).structures;
  const altered = written.find((structure, i) => !isSame(structure, read.at(i)));
  if (altered) throw new Error(`${altered.name} did not read back as it was written, so nothing was exported.`);
  const warnings = written
    .filter(({ name }) => name.length > SAFE_NAME_LENGTH)
    .map(({ name }) => `${name} is longer than ${SAFE_NAME_LENGTH} characters; some planning systems cut it short.`);
  return { bytes, warnings };
}
