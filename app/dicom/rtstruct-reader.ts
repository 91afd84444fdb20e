import { clamp, groupBy, plural, sum } from '../collections';
import { InputError } from '../errors';
import { cellWidth, nearestIndex, type Grid } from '../imaging/grid';
import type { Frame } from '../imaging/orientation';
import { MAX_COORDINATE_MM } from '../imaging/scan';
import { vector, type Vec3 } from '../imaging/vector';
import { pointsOf, withoutRepeats, type Loop } from '../structures/loop';
import { freeName } from '../structures/names';
import { GENERATIONS, MARK_KINDS, slicesFrom, type Code, type Mark, type Structure } from '../structures/structure';
import { parseDicom, type Dataset } from './dataset';
import { RT_STRUCTURE_SET_STORAGE, type SeriesGeometry } from './identity';

export interface StructureSet {
  readonly isApproved: boolean;
  /** DICOM's date and time, joined. */
  readonly madeAt: string;
  readonly structures: Structure[];
  readonly warnings: string[];
}

/** A contour belongs to a slice within this distance, or a quarter of the slice's width if that is less. */
const SLICE_TOLERANCE_MM = 0.5;
export const MAX_CONTOUR_POINTS = 20_000_000;

function checkBelongs(name: string, dataset: Dataset, { identity }: SeriesGeometry): void {
  if (dataset.text('SOPClassUID') !== RT_STRUCTURE_SET_STORAGE) {
    throw new InputError(`${name}: not an RT Structure Set. Choose the RTSTRUCT file.`);
  }
  if (['StructureSetROISequence', 'ROIContourSequence'].some((keyword) => !dataset.has(keyword))) {
    throw new InputError(`${name}: the file is truncated: its contours are missing. Copy or export it again.`);
  }
  const ofRois = dataset.items('StructureSetROISequence').map((roi) => roi.text('ReferencedFrameOfReferenceUID'));
  const ofSet = dataset.items('ReferencedFrameOfReferenceSequence').map((frame) => frame.text('FrameOfReferenceUID'));
  if ((ofRois.some(Boolean) ? ofRois : ofSet).some((uid) => uid && uid !== identity.shared.FrameOfReferenceUID)) {
    throw new InputError(`${name}: it was drawn in another frame of reference. Open the CT that it belongs to.`);
  }
  if (dataset.text('PatientID') !== identity.shared.PatientID) {
    throw new InputError(`${name}: its patient ID differs from the CT's. Open the CT that it belongs to.`);
  }
}

/** The series and the frame of reference that a structure set says it was drawn on. */
export function subjectOf(name: string, bytes: Uint8Array): { seriesUids: string[]; frameUid: string } {
  const dataset = parseDicom(name, bytes, 'ROIContourSequence');
  const frames = dataset.items('ReferencedFrameOfReferenceSequence');
  const series = frames
    .flatMap((frame) => frame.items('RTReferencedStudySequence'))
    .flatMap((study) => study.items('RTReferencedSeriesSequence'));
  const frameUids = [
    ...dataset.items('StructureSetROISequence').map((roi) => roi.text('ReferencedFrameOfReferenceUID')),
    ...frames.map((frame) => frame.text('FrameOfReferenceUID')),
  ];
  return { seriesUids: series.map((item) => item.text('SeriesInstanceUID')), frameUid: frameUids.find(Boolean) ?? '' };
}

function sliceOf(heightsMm: Float64Array, grid: Grid): number | undefined {
  const slice = nearestIndex(grid.z, heightsMm[0]);
  const toleranceMm = Math.min(SLICE_TOLERANCE_MM, cellWidth(grid.z, slice) / 4);
  return heightsMm.every((mm) => Math.abs(mm - grid.z[slice]) <= toleranceMm) ? slice : undefined;
}

/** A contour's x, y and z in the patient, as a loop and its heights on the scan's grid. */
function onGrid(values: readonly number[], frame: Frame): { loop: Loop; heightsMm: Float64Array } {
  const count = values.length / 3;
  const [loop, heightsMm] = [new Float64Array(2 * count), new Float64Array(count)];
  const along = (axis: Vec3, at: number): number =>
    axis[0] * values[at] + axis[1] * values[at + 1] + axis[2] * values[at + 2];
  for (let i = 0; i < count; i++) {
    loop[2 * i] = along(frame[0], 3 * i);
    loop[2 * i + 1] = along(frame[1], 3 * i);
    heightsMm[i] = along(frame[2], 3 * i);
  }
  return { loop, heightsMm };
}

function readContours(
  file: string,
  roi: string,
  contours: readonly Dataset[],
  { scan }: SeriesGeometry,
  warnings: string[],
): Pick<Structure, 'slices' | 'marks'> {
  const loops: [number, Loop][] = [];
  const marks: Mark[] = [];
  let [degenerate, offSlice] = [0, 0];
  for (const contour of contours) {
    const values = contour.numbers('ContourData');
    const count = values.length / 3;
    const stated = contour.number('NumberOfContourPoints') ?? count;
    if (!Number.isInteger(count) || count < stated || !values.every((mm) => Math.abs(mm) < MAX_COORDINATE_MM)) {
      throw new InputError(`${file}: a contour of ${roi} is truncated or damaged. Export the structures again.`);
    }
    const { loop, heightsMm } = onGrid(values, scan.frame);
    const kind = MARK_KINDS.find((candidate) => candidate === contour.text('ContourGeometricType'));
    if (kind && count > 0) {
      marks.push({ kind, points: pointsOf(loop).map(([x, y], i) => [x, y, heightsMm[i]]) });
      continue;
    }
    const [corners, slice] = [withoutRepeats(loop), sliceOf(heightsMm, scan.grid)];
    if (!corners) degenerate++;
    else if (slice === undefined) offSlice++;
    else loops.push([slice, corners]);
  }
  if (degenerate > 0) warnings.push(`${roi}: skipped ${plural(degenerate, 'contour')} of fewer than three points.`);
  if (offSlice > 0) warnings.push(`${roi}: skipped ${plural(offSlice, 'contour')} between slices or beyond the scan.`);
  const bySlice = [...groupBy(loops, ([slice]) => slice)];
  return { marks, slices: slicesFrom(bySlice.map(([slice, group]) => [slice, group.map(([, loop]) => loop)])) };
}

function readCode(item: Dataset): Code {
  return {
    value: item.text('CodeValue'),
    scheme: item.text('CodingSchemeDesignator'),
    schemeVersion: item.text('CodingSchemeVersion') || undefined,
    meaning: item.text('CodeMeaning'),
  };
}

export function readRtstruct(name: string, bytes: Uint8Array, series: SeriesGeometry): StructureSet {
  const dataset = parseDicom(name, bytes);
  checkBelongs(name, dataset, series);
  const byRoi = (keyword: string): Map<number | undefined, Dataset[]> =>
    groupBy(dataset.items(keyword), (item) => item.number('ReferencedROINumber'));
  const [drawings, observations] = [byRoi('ROIContourSequence'), byRoi('RTROIObservationsSequence')];
  const contoursOf = (items: Dataset[]): Dataset[] => items.flatMap((item) => item.items('ContourSequence'));
  const points = sum(
    contoursOf([...drawings.values()].flat()).map((contour) => contour.values('ContourData').length / 3),
  );
  if (points > MAX_CONTOUR_POINTS) {
    throw new InputError(`${name}: it holds over ${MAX_CONTOUR_POINTS} contour points. Export fewer structures.`);
  }
  const rois = dataset.items('StructureSetROISequence');
  if (new Set(rois.map((roi) => roi.number('ROINumber'))).size < rois.length) {
    throw new InputError(
      `${name}: two structures share an ROI number, so their contours cannot be told apart. Export it again.`,
    );
  }

  const warnings: string[] = [];
  const taken: string[] = [];
  const structures = rois.map((roi): Structure => {
    const number = roi.number('ROINumber');
    const stated = roi.text('ROIName');
    const roiName = freeName(stated || `ROI_${number}`, taken);
    taken.push(roiName);
    if (stated && roiName !== stated)
      warnings.push(`${stated}: the name is repeated or invalid, so it is now ${roiName}.`);
    const drawing = drawings.get(number) ?? [];
    const observation = observations.get(number)?.[0];
    const colour = drawing.at(0)?.numbers('ROIDisplayColor') ?? [];
    return {
      name: roiName,
      colour: vector((a) => (Number.isFinite(colour[a]) ? clamp(Math.round(colour[a]), 0, 255) : 200)),
      type: observation?.text('RTROIInterpretedType') ?? '',
      generation: GENERATIONS.find((kind) => kind === roi.text('ROIGenerationAlgorithm')) ?? 'MANUAL',
      generatedBy: roi.text('ROIGenerationDescription'),
      codes: observation?.items('RTROIIdentificationCodeSequence').map(readCode) ?? [],
      ...readContours(name, roiName, contoursOf(drawing), series, warnings),
    };
  });
  return {
    isApproved: dataset.text('ApprovalStatus') === 'APPROVED',
    madeAt: dataset.text('StructureSetDate') + dataset.text('StructureSetTime'),
    structures,
    warnings,
  };
}
