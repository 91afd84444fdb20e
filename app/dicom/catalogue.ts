import { InputError } from '../errors';
import { looksLikeDicom, parseDicom, type Dataset } from './dataset';
import {
  CT_IMAGE_STORAGE,
  RT_STRUCTURE_SET_STORAGE,
  sharedAttributesOf,
  type ImageReference,
  type SeriesIdentity,
} from './identity';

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
}

export interface SeriesListing extends Omit<SeriesIdentity, 'images'> {
  readonly slices: SliceHeader[];
}

export interface Catalogue {
  readonly series: readonly SeriesListing[];
  readonly structureSets: readonly InputFile[];
  readonly otherModalities: ReadonlySet<string>;
}

const SNIFFED_BYTES = 256;
/** Plain, enhanced and legacy converted. */
const CT_CLASSES = ['', '.1', '.2'].map((suffix) => CT_IMAGE_STORAGE + suffix);

function sliceHeaders(file: InputFile, dataset: Dataset): SliceHeader[] {
  const frames = dataset.items('PerFrameFunctionalGroupsSequence');
  const shared = dataset.items('SharedFunctionalGroupsSequence');
  if (frames.length === 0 && (dataset.number('NumberOfFrames') ?? 1) > 1) {
    throw new InputError(`${file.name}: its frames have no positions. Export the CT as single slices.`);
  }
  return (frames.length > 0 ? frames : [dataset]).map((frame, index) => {
    const group = (keyword: string): Dataset =>
      [frame, ...shared].flatMap((item) => item.items(keyword)).at(0) ?? dataset;
    const rescale = group('PixelValueTransformationSequence');
    return {
      file,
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

/** Sorts files into CT series and structure sets. Clutter, scouts, screen captures and second copies are passed over. */
export function catalogue(files: Iterable<InputFile>): Catalogue {
  const series = new Map<string, SeriesListing>();
  const structureSets: InputFile[] = [];
  const otherModalities = new Set<string>();
  const seen = new Set<string>();
  for (const file of files) {
    const start = file.read(SNIFFED_BYTES);
    if (start.length < SNIFFED_BYTES && /(^|[\\/])[^.\\/][^\\/]*\.dcm$/i.test(file.name)) {
      throw new InputError(`${file.name}: the file is empty or truncated. Copy or export it again.`);
    }
    if (!looksLikeDicom(start)) continue;
    const dataset = parseDicom(file.name, file.read());
    const [modality, sopClass] = [dataset.text('Modality'), dataset.text('SOPClassUID')];
    const isCt = CT_CLASSES.includes(sopClass);
    if (isCt && dataset.values('PixelData').length === 0) {
      throw new InputError(`${file.name}: the file is truncated: it has no pixels. Copy or export it again.`);
    }
    const instance = `${dataset.text('SeriesInstanceUID')} ${dataset.text('SOPInstanceUID')} ${dataset.text('ImagePositionPatient')}`;
    if (seen.has(instance)) continue;
    seen.add(instance);
    if (sopClass === RT_STRUCTURE_SET_STORAGE) structureSets.push(file);
    else if (modality && modality !== 'CT') otherModalities.add(modality);
    else if (isCt) {
      if (dataset.text('ImageType').includes('LOCALIZER')) continue;
      const seriesUid = dataset.text('SeriesInstanceUID');
      const listing = series.get(seriesUid) ?? {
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
      listing.slices.push(...sliceHeaders(file, dataset));
      series.set(seriesUid, listing);
    }
  }
  return { series: [...series.values()], structureSets, otherModalities };
}

export function describeSeries(listing: SeriesListing): string {
  return `${listing.seriesUid} ("${listing.description}", ${listing.slices.length} slices)`;
}

/** The series asked for, or the only one. Never a guess. */
export function chooseSeries(name: string, found: Catalogue, seriesUid?: string): SeriesListing {
  if (found.series.length === 0) {
    const instead = found.otherModalities.size > 0 ? `, only ${[...found.otherModalities].join(', ')}` : '';
    throw new InputError(`${name}: no CT slices found${instead}. Choose the folder that holds the planning CT.`);
  }
  const matches = found.series.filter((listing) => seriesUid === undefined || listing.seriesUid === seriesUid);
  if (matches.length === 1) return matches[0];
  const cause = seriesUid === undefined ? `it holds ${matches.length} CT series` : `it has no series ${seriesUid}`;
  const choices = found.series.map((listing) => `\n  ${describeSeries(listing)}`).join('');
  throw new InputError(`${name}: ${cause}. Choose one with --series:${choices}`);
}
