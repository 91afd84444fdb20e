import { greyImage } from '../reports/slice-picture';
import type { SeriesListing } from './catalogue';
import { hounsfieldTable, wordReader, type Decompress } from './pixels';

const SIDE = 96;

/** The middle slice as it is stored, as an image's address. */
export function thumbnailOf({ slices }: SeriesListing, decompress?: Decompress): string {
  const header = slices.toSorted((a, b) => a.position[2] - b.position[2])[slices.length >> 1];
  const { file, format, rows, columns } = header;
  const [words, table] = [wordReader(file, format, decompress)(header), hounsfieldTable(header)];
  const at = (pixel: number, count: number): number => Math.floor(((pixel + 0.5) * count) / SIDE);
  const values = new Int16Array(SIDE * SIDE).map(
    (_, i) => table[words[at(Math.floor(i / SIDE), rows) * columns + at(i % SIDE, columns)]],
  );
  return greyImage(values, SIDE);
}
