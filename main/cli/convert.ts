import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { constants, createGzip } from 'node:zlib';
import { InputError } from '../../app/errors';
import { evenAxis, nearestIndex, planeSize, type Axis, type Grid } from '../../app/imaging/grid';
import { niftiHeader, plainLayout, type NiftiLayout } from '../../app/imaging/nifti';
import { resample } from '../../app/imaging/resample';
import { checkSize } from '../../app/imaging/scan';
import { freeName } from '../../app/structures/names';
import { fillOutline } from '../../app/structures/rasterise';
import type { Slices, Structure } from '../../app/structures/structure';
import type { OpenedInput } from '../files/input-kinds';
import { openInput, openStructures, structuresBeside } from '../files/open-input';
import { checkAbsent, safeFileName, writeFiles } from '../files/output';
import { print, warn } from './report';

export interface ConvertOptions {
  readonly out: string;
  readonly structures?: string;
  readonly series?: string;
  readonly force?: boolean;
}

const EVEN_WITHIN_MM = 0.05;

/** NIfTI has one slice spacing. Uneven slices are interpolated at about their finest spacing. */
function evenSlices(z: Axis): Axis {
  const spanMm = z[z.length - 1] - z[0];
  const spread = (count: number): Axis => evenAxis(z[0], spanMm / (count - 1), count);
  if (spread(z.length).every((mm, k) => Math.abs(mm - z[k]) < EVEN_WITHIN_MM)) return z;
  return spread(Math.round(spanMm / Math.min(...z.subarray(1).map((mm, k) => mm - z[k]))) + 1);
}

function structuresOf(path: string, input: OpenedInput, chosen: string | undefined): Structure[] {
  const sets =
    chosen === undefined
      ? structuresBeside(input)
      : { found: [{ name: chosen, ...openStructures(chosen, input) }], refusals: [] };
  warn(sets.refusals);
  if (sets.found.length > 1) {
    throw new InputError(
      `${path}: it holds several structure sets (${sets.found.map(({ name }) => name).join(', ')}). Choose one with --structures.`,
    );
  }
  warn(sets.found.flatMap(({ warnings }) => warnings));
  return sets.found.flatMap(({ structures }) => structures).filter(({ slices }) => slices.size > 0);
}

/** A plane at a time, so that no structure's whole mask is ever held. */
function* maskFile(slices: Slices, scanGrid: Grid, grid: Grid, layout: NiftiLayout): Generator<Uint8Array> {
  yield niftiHeader(layout, 1);
  const blank = new Uint8Array(planeSize(grid));
  for (const zMm of grid.z) {
    const outline = slices.get(nearestIndex(scanGrid.z, zMm));
    const plane = outline ? blank.slice() : blank;
    if (outline) fillOutline(outline, grid, plane);
    yield plane;
  }
}

/** Streams compress side by side, on Node's own threads. */
const gzipped = (parts: Iterable<Uint8Array>, strategy: number): Promise<Uint8Array> =>
  buffer(Readable.from(parts, { objectMode: false }).pipe(createGzip({ level: 1, strategy, chunkSize: 2 ** 18 })));

export async function convert(path: string, options: ConvertOptions): Promise<void> {
  const input = await openInput(path, options.series);
  const { scan } = input;
  warn(input.warnings);
  const structures = structuresOf(path, input, options.structures);
  const grid = { ...scan.grid, z: evenSlices(scan.grid.z) };
  const isEven = grid.z === scan.grid.z;
  checkSize(path, [grid.x.length, grid.y.length, grid.z.length]);
  if (!isEven) warn([`NIfTI needs even slices, so the scan was interpolated to ${grid.z.length} slices.`]);

  const names = ['ct'];
  for (const { name } of structures) names.push(freeName(safeFileName(name), names));
  const paths = names.map((name) => join(options.out, `${name}.nii.gz`));
  for (const target of paths) checkAbsent(target, options.force);
  const layout = plainLayout(grid, scan.frame);
  const ct = isEven ? scan : { grid, data: new Int16Array(resample(scan, grid).data.map(Math.round)) };
  const contents = await Promise.all([
    gzipped([niftiHeader(layout, 2), new Uint8Array(ct.data.buffer)], constants.Z_DEFAULT_STRATEGY),
    ...structures.map(({ slices }) => gzipped(maskFile(slices, scan.grid, grid, layout), constants.Z_RLE)),
  ]);
  writeFiles(paths.map((target, i) => [target, contents[i]]));
  print(paths.join('\n'));
}
