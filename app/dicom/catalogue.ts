import { InputError } from '../errors';
import { looksLikeDicom, statedClassOf, type Dataset } from './dataset';
import {
  CT_IMAGE_STORAGE,
  RT_STRUCTURE_SET_STORAGE,
  sharedAttributesOf,
  type ImageReference,
  type SeriesIdentity,
} from './identity';
import { readHead, readWhole, type PixelFormat } from './pixels';

export interface InputFile {
  readonly name: string;
  /** The first `length` bytes, or all. */
  read(length?: number): Uint8Array;
}

/** One CT slice's header: a file, or a frame of an enhanced file. */
export interface SliceHeader {
  readonly file: InputFile;
  readonly image: ImageReference;
  readonly position: readonly number[];
  readonly orientation: readonly number[];
  /** Between rows, then between columns. */
  readonly spacingMm: readonly number[];
  readonly rows: number;
  readonly columns: number;
  readonly slope: number;
  readonly intercept: number;
  readonly format: PixelFormat;
}

export interface SeriesListing extends Omit<SeriesIdentity, 'images'> {
  readonly slices: SliceHeader[];
}

/** A file that could not be read, and may have been a CT slice. */
export interface Fault {
  readonly file: InputFile;
  readonly error: unknown;
}

export interface Catalogue {
  readonly series: readonly SeriesListing[];
  readonly structureSets: readonly InputFile[];
  readonly otherModalities: ReadonlySet<string>;
  readonly faults: readonly Fault[];
}

/** Holds the header of nearly any slice. */
const HEAD_BYTES = 16_384;
const LEAST_FILE_BYTES = 256;
/** Plain, enhanced and legacy converted. */
export const CT_CLASSES = ['', '.1', '.2'].map((suffix) => CT_IMAGE_STORAGE + suffix);

/** By how their SOP classes begin. */
const MODALITIES = [
  ['1.2.840.10008.5.1.4.1.1.481', 'RT objects'],
  ['1.2.840.10008.5.1.4.1.1.4', 'MR'],
  ['1.2.840.10008.5.1.4.1.1.128', 'PET'],
];

function sliceHeaders(file: InputFile, dataset: Dataset, format: PixelFormat): SliceHeader[] {
  const frames = dataset.items('PerFrameFunctionalGroupsSequence');
  const shared = dataset.items('SharedFunctionalGroupsSequence');
  if (frames.length === 0 && format.frames > 1) {
    throw new InputError(`${file.name}: its frames have no positions. Export the CT as single slices.`);
  }
  return (frames.length > 0 ? frames : [dataset]).map((frame, index) => {
    const group = (keyword: string): Dataset =>
      [frame, ...shared].flatMap((item) => item.items(keyword)).at(0) ?? dataset;
    const rescale = group('PixelValueTransformationSequence');
    return {
      file,
      format,
      image: {
        sopClassUid: dataset.text('SOPClassUID'),
        sopInstanceUid: dataset.text('SOPInstanceUID'),
        frame: frames.length > 0 ? index + 1 : undefined,
      },
      position: group('PlanePositionSequence').numbers('ImagePositionPatient'),
      orientation: group('PlaneOrientationSequence').numbers('ImageOrientationPatient'),
      spacingMm: group('PixelMeasuresSequence').numbers('PixelSpacing'),
      rows: dataset.number('Rows') ?? 0,
      columns: dataset.number('Columns') ?? 0,
      slope: rescale.number('RescaleSlope') ?? 1,
      intercept: rescale.number('RescaleIntercept') ?? 0,
    };
  });
}

class Sorter implements Catalogue {
  readonly series: SeriesListing[] = [];
  readonly structureSets: InputFile[] = [];
  readonly otherModalities = new Set<string>();
  readonly faults: Fault[] = [];
  private readonly byUid = new Map<string, SeriesListing>();
  private readonly seen = new Set<string>();

  add(file: InputFile): void {
    const start = file.read(HEAD_BYTES);
    if (start.length < LEAST_FILE_BYTES && /(^|[\\/])[^.\\/][^\\/]*\.dcm$/i.test(file.name)) {
      throw new InputError(`${file.name}: the file is empty or truncated. Copy or export it again.`);
    }
    if (!looksLikeDicom(start)) return;
    // Structure sets, doses and the like are large, and must not slow or stop the CT.
    const stated = statedClassOf(start);
    if (stated === RT_STRUCTURE_SET_STORAGE) this.structureSets.push(file);
    else if (stated === undefined || CT_CLASSES.includes(stated)) this.addImage(file, start);
    else this.otherModalities.add(MODALITIES.find(([start]) => stated.startsWith(start))?.[1] ?? 'other DICOM files');
  }

  private addImage(file: InputFile, start: Uint8Array): void {
    const { dataset, format } =
      (start.length === HEAD_BYTES ? readHead(file.name, start) : undefined) ?? readWhole(file);
    const [modality, sopClass] = [dataset.text('Modality'), dataset.text('SOPClassUID')];
    const isCt = CT_CLASSES.includes(sopClass);
    if (isCt && format.offset === undefined && dataset.values('PixelData').length === 0) {
      throw new InputError(`${file.name}: the file is truncated: it has no pixels. Copy or export it again.`);
    }
    if (sopClass === RT_STRUCTURE_SET_STORAGE) this.structureSets.push(file);
    else if (modality && modality !== 'CT') this.otherModalities.add(modality);
    else if (isCt && !dataset.text('ImageType').includes('LOCALIZER')) this.addSlices(file, dataset, format);
  }

  private addSlices(file: InputFile, dataset: Dataset, format: PixelFormat): void {
    const seriesUid = dataset.text('SeriesInstanceUID');
    const instance = `${seriesUid} ${dataset.text('SOPInstanceUID')} ${dataset.text('ImagePositionPatient')}`;
    if (this.seen.has(instance)) return;
    this.seen.add(instance);
    const listing: SeriesListing = this.byUid.get(seriesUid) ?? {
      seriesUid,
      shared: sharedAttributesOf(dataset),
      description: dataset.text('SeriesDescription'),
      patientPosition: dataset.text('PatientPosition'),
      slices: [],
    };
    for (const keyword of ['PatientID', 'FrameOfReferenceUID'] as const) {
      if (dataset.text(keyword) === listing.shared[keyword]) continue;
      throw new InputError(
        `${file.name}: its ${keyword} differs from the rest of its series. Export the series again.`,
      );
    }
    for (const header of sliceHeaders(file, dataset, format)) listing.slices.push(header);
    if (!this.byUid.has(seriesUid)) this.series.push(listing);
    this.byUid.set(seriesUid, listing);
  }
}

/** Sorts files into CT series and structure sets. Clutter, scouts, screen captures and second copies are passed over. */
export function catalogue(files: Iterable<InputFile>): Catalogue {
  const sorter = new Sorter();
  for (const file of files) {
    try {
      sorter.add(file);
    } catch (error) {
      sorter.faults.push({ file, error });
    }
  }
  return sorter;
}

const folderOf = ({ name }: InputFile): string => name.replace(/[^\\/]*$/, '');

/** Refuses a series that a damaged file may belong to: any but a zip, or one that lies only among another series. */
export function checkWhole(listing: SeriesListing, { series, faults }: Catalogue): void {
  const liesAmong = ({ slices }: SeriesListing, file: InputFile): boolean =>
    slices.some((slice) => folderOf(slice.file) === folderOf(file));
  const fault = faults.find(
    ({ file }) =>
      !/\.zip$/i.test(file.name) && (liesAmong(listing, file) || !series.some((other) => liesAmong(other, file))),
  );
  if (fault) throw fault.error;
}

export function describeSeries(listing: SeriesListing): string {
  const { seriesUid, description, shared, slices } = listing;
  return `${seriesUid} (patient ${shared.PatientID}, "${description}", ${slices.length} slices)`;
}

/** The series asked for, or the only one. Never a guess. */
export function chooseSeries(name: string, found: Catalogue, seriesUid?: string): SeriesListing {
  if (found.series.length === 0) {
    if (found.faults.length > 0) throw found.faults[0].error;
    const instead = found.otherModalities.size > 0 ? `, only ${[...found.otherModalities].join(', ')}` : '';
    throw new InputError(`${name}: no CT slices found${instead}. Choose the folder that holds the planning CT.`);
  }
  const matches = found.series.filter((listing) => seriesUid === undefined || listing.seriesUid === seriesUid);
  if (matches.length === 1) {
    checkWhole(matches[0], found);
    return matches[0];
  }
  const cause = seriesUid === undefined ? `it holds ${matches.length} CT series` : `it has no series ${seriesUid}`;
  const choices = found.series.map((listing) => `\n  ${describeSeries(listing)}`).join('');
  throw new InputError(`${name}: ${cause}. Choose one with --series:${choices}`);
}
