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

/** Writes one slice in Hounsfield units and in the canonical orientation. `walk` is within the slice. */
export function decodeSlice(dataset: Dataset, header: SliceHeader, grid: Grid, walk: Walk, out: Int16Array): void {
  const words = storedWords(dataset, header);
  const { slope, intercept } = header;
  // Bits above BitsStored may hold anything: shifting them out and back also extends the sign.
  const unused = 32 - (dataset.number('BitsStored') ?? 16);
  const mask = dataset.number('PixelRepresentation') === 1 ? -1 : -1 >>> unused;
  const isWhole = slope === 1 && Number.isInteger(intercept);
  const [columns, rows, step, shift] = [grid.x.length, grid.y.length, walk.strides[0] | 0, intercept | 0];
  for (let j = 0, o = 0; j < rows; j++) {
    for (let i = 0, s = (walk.start + j * walk.strides[1]) | 0; i < columns; i++, s += step, o++) {
      const stored = ((words[s] << unused) >> unused) & mask;
      out[o] = isWhole ? Math.max(-32768, Math.min(stored + shift, 32767)) : toHounsfield(stored * slope + intercept);
    }
  }
}
