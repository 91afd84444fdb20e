import { InputError } from '../errors';
import type { Grid } from '../imaging/grid';
import type { Walk } from '../imaging/orientation';
import { toHounsfield } from '../imaging/scan';
import type { SliceHeader } from './catalogue';
import { IMPLICIT_LITTLE_ENDIAN, type Dataset } from './dataset';

const EXPLICIT_BIG_ENDIAN = '1.2.840.10008.1.2.2';
const UNCOMPRESSED = ['', IMPLICIT_LITTLE_ENDIAN, '1.2.840.10008.1.2.1', '1.2.840.10008.1.2.1.99', EXPLICIT_BIG_ENDIAN];

function storedWords(dataset: Dataset, { file, image, rows, columns }: SliceHeader): Uint16Array {
  const syntax = dataset.text('TransferSyntaxUID');
  if (!UNCOMPRESSED.includes(syntax)) {
    throw new InputError(`${file.name}: its pixels are compressed (${syntax}). Export the CT uncompressed.`);
  }
  if (dataset.number('BitsAllocated') !== 16 || (dataset.number('SamplesPerPixel') ?? 1) !== 1) {
    throw new InputError(`${file.name}: not a 16-bit greyscale image. Export the original CT.`);
  }
  const pixels = dataset.values('PixelData')[0] as Uint8Array | ArrayBuffer;
  const length = 2 * rows * columns;
  const start = ((image.frame ?? 1) - 1) * length;
  let bytes = (pixels instanceof Uint8Array ? pixels : new Uint8Array(pixels)).subarray(start, start + length);
  if (bytes.length < length) throw new InputError(`${file.name}: its pixels are truncated. Copy or export it again.`);
  if (syntax === EXPLICIT_BIG_ENDIAN) bytes = bytes.map((_, i, all) => all[i ^ 1]);
  if (bytes.byteOffset % 2 === 1) bytes = new Uint8Array(bytes);
  return new Uint16Array(bytes.buffer, bytes.byteOffset, rows * columns);
}

let lastTable: { key: string; table: Int16Array } | undefined;

/** The Hounsfield value of every stored word. Most series need one table for all their slices. */
function hounsfieldTable(dataset: Dataset, { slope, intercept }: SliceHeader): Int16Array {
  // Bits above BitsStored may hold anything: shifting them out and back also extends the sign.
  const unused = 32 - (dataset.number('BitsStored') ?? 16);
  const mask = dataset.number('PixelRepresentation') === 1 ? -1 : -1 >>> unused;
  const key = [slope, intercept, unused, mask].join();
  if (lastTable?.key === key) return lastTable.table;
  const table = new Int16Array(2 ** 16);
  for (let word = 0; word < table.length; word++)
    table[word] = toHounsfield((((word << unused) >> unused) & mask) * slope + intercept);
  lastTable = { key, table };
  return table;
}

/** Writes one slice in Hounsfield units and in the canonical orientation. `walk` is within the slice. */
export function decodeSlice(dataset: Dataset, header: SliceHeader, grid: Grid, walk: Walk, out: Int16Array): void {
  const [words, table] = [storedWords(dataset, header), hounsfieldTable(dataset, header)];
  const columns = grid.x.length;
  const step = walk.strides[0] | 0;
  for (let j = 0, o = 0; j < grid.y.length; j++) {
    for (let s = (walk.start + j * walk.strides[1]) | 0, end = o + columns; o < end; s += step)
      out[o++] = table[words[s]];
  }
}
