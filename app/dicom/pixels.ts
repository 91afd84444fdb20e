import { joinBytes } from '../collections';
import { InputError, messageOf } from '../errors';
import type { Grid } from '../imaging/grid';
import type { Walk } from '../imaging/orientation';
import { toHounsfield } from '../imaging/scan';
import type { InputFile, SliceHeader } from './catalogue';
import { IMPLICIT_LITTLE_ENDIAN, parseDicom, type Dataset } from './dataset';

/** How a file stores its pixels. */
export interface PixelFormat {
  readonly syntax: string;
  readonly is16BitGrey: boolean;
  readonly bitsStored: number;
  readonly isSigned: boolean;
  readonly isLossy: boolean;
  readonly frames: number;
  /** Where plain little-endian pixels begin in the file, which saves parsing it again. */
  readonly offset?: number;
}

/** Decodes one compressed frame to little-endian words. */
export type Decompress = (frame: Uint8Array, header: SliceHeader) => Uint8Array;

type Bytes = Uint8Array | ArrayBuffer;

const PIXEL_TAG = 0x00107fe0;
const EXPLICIT_LITTLE_ENDIAN = '1.2.840.10008.1.2.1';
const PLAIN = ['', IMPLICIT_LITTLE_ENDIAN, EXPLICIT_LITTLE_ENDIAN];
export const UNCOMPRESSED = [...PLAIN, '1.2.840.10008.1.2.1.99', '1.2.840.10008.1.2.2'];
/** The second byte of a JPEG's and of a JPEG 2000's first marker. */
const FRAME_MARKERS = [0xd8, 0x4f];

export const isCompressed = ({ syntax }: PixelFormat): boolean => !UNCOMPRESSED.includes(syntax);
const viewOf = (bytes: Bytes): Uint8Array => (bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes));

function formatOf(dataset: Dataset): PixelFormat {
  return {
    syntax: dataset.text('TransferSyntaxUID'),
    is16BitGrey: dataset.number('BitsAllocated') === 16 && (dataset.number('SamplesPerPixel') ?? 1) === 1,
    bitsStored: dataset.number('BitsStored') ?? 16,
    isSigned: dataset.number('PixelRepresentation') === 1,
    isLossy: dataset.text('LossyImageCompression') === '01',
    frames: dataset.number('NumberOfFrames') ?? 1,
  };
}

export function readWhole(file: InputFile): { dataset: Dataset; format: PixelFormat } {
  const dataset = parseDicom(file.name, file.read());
  return { dataset, format: formatOf(dataset) };
}

/** From a file's first bytes, where they hold all of its header and its pixels are plain. That saves reading it twice. */
export function readHead(name: string, start: Uint8Array): ReturnType<typeof readWhole> | undefined {
  const view = new DataView(start.buffer, start.byteOffset);
  let at = start.indexOf(PIXEL_TAG & 0xff);
  while (at >= 0 && at + 12 <= start.length && view.getUint32(at, true) !== PIXEL_TAG)
    at = start.indexOf(PIXEL_TAG & 0xff, at + 1);
  if (at < 0 || at + 12 > start.length) return undefined;
  try {
    const dataset = parseDicom(name, start.subarray(0, at));
    const format = formatOf(dataset);
    const offset = at + (format.syntax === EXPLICIT_LITTLE_ENDIAN ? 12 : 8);
    const length = 2 * format.frames * (dataset.number('Rows') ?? NaN) * (dataset.number('Columns') ?? NaN);
    const isPlain = PLAIN.includes(format.syntax) && view.getUint32(offset - 4, true) === length;
    return isPlain ? { dataset, format: { ...format, offset } } : undefined;
  } catch {
    // Those were an icon's pixels, inside a sequence.
    return undefined;
  }
}

/** Each frame's fragments. Without an offset table, only its first marker shows where a frame begins. */
function fragmentsByFrame(values: readonly (Bytes | Bytes[])[], frames: number): Uint8Array[][] {
  if (values.length === frames) return values.map((frame) => [frame].flat().map(viewOf));
  const grouped: Uint8Array[][] = [];
  for (const fragment of values.flat().map(viewOf)) {
    const begins = frames > 1 && fragment[0] === 0xff && FRAME_MARKERS.includes(fragment[1]);
    if (begins || grouped.length === 0) grouped.push([]);
    grouped[grouped.length - 1].push(fragment);
  }
  return grouped.length === frames ? grouped : [];
}

/** Reads a file once, and gives the stored words of each of its slices. */
export function wordReader(
  file: InputFile,
  format: PixelFormat,
  decompress?: Decompress,
): (header: SliceHeader) => Uint16Array {
  if (!format.is16BitGrey) throw new InputError(`${file.name}: not a 16-bit greyscale image. Export the original CT.`);
  const values =
    format.offset === undefined
      ? (parseDicom(file.name, file.read()).values('PixelData') as Bytes[])
      : [file.read().subarray(format.offset)];
  const fragments = isCompressed(format) ? fragmentsByFrame(values, format.frames) : [];

  function bytesOf(header: SliceHeader, frame: number, length: number): Uint8Array {
    if (!isCompressed(format)) return viewOf(values[0]).subarray(frame * length, (frame + 1) * length);
    try {
      if (!decompress) throw new Error('no decoder');
      return decompress(joinBytes(fragments.at(frame) ?? []), header);
    } catch (error) {
      throw new InputError(
        `${file.name}: its compressed pixels (${format.syntax}) are damaged or of a kind that Trigone cannot decode ` +
          `(${messageOf(error)}). Export the CT uncompressed.`,
      );
    }
  }

  return (header) => {
    const count = header.rows * header.columns;
    let bytes = bytesOf(header, (header.image.frame ?? 1) - 1, 2 * count);
    if (bytes.length < 2 * count)
      throw new InputError(`${file.name}: its pixels are truncated. Copy or export it again.`);
    if (bytes.byteOffset % 2 === 1) bytes = new Uint8Array(bytes);
    return new Uint16Array(bytes.buffer, bytes.byteOffset, count);
  };
}

let lastTable: { key: string; table: Int16Array } | undefined;

/** The Hounsfield value of every stored word. Most series need one table for all their slices. */
export function hounsfieldTable({ slope, intercept, format }: SliceHeader): Int16Array {
  // Bits above BitsStored may hold anything: shifting them out and back also extends the sign.
  const unused = 32 - format.bitsStored;
  const mask = format.isSigned ? -1 : -1 >>> unused;
  const key = [slope, intercept, unused, mask].join();
  if (lastTable?.key === key) return lastTable.table;
  const table = new Int16Array(2 ** 16);
  for (let word = 0; word < table.length; word++)
    table[word] = toHounsfield((((word << unused) >> unused) & mask) * slope + intercept);
  lastTable = { key, table };
  return table;
}

function decodeRow(words: Uint16Array, first: number, step: number, table: Int16Array, out: Int16Array): void {
  for (let i = 0, at = first | 0; i < out.length; i++, at = (at + step) | 0) out[i] = table[words[at]];
}

/** Writes one slice in Hounsfield units and in the canonical orientation. `walk` is within the slice. */
export function decodeSlice(words: Uint16Array, header: SliceHeader, grid: Grid, walk: Walk, out: Int16Array): void {
  const table = hounsfieldTable(header);
  const columns = grid.x.length;
  const step = walk.strides[0] | 0;
  for (let j = 0; j < grid.y.length; j++) {
    const first = walk.start + j * walk.strides[1];
    decodeRow(words, first, step, table, out.subarray(j * columns, (j + 1) * columns));
  }
}
