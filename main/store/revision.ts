import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { NO_WORK, blobIdsIn, packWork, storedWorkSchema, type PackedWork } from '../../app/cases/work';
import { identitySchema } from '../../app/dicom/identity';
import { InputError } from '../../app/errors';
import { axesOf, gridFrom } from '../../app/imaging/grid';
import { allocateScan } from '../../app/imaging/scan';
import type { Metal } from '../../app/review/metal';
import { vec3Schema } from '../../app/structures/schema';
import { fingerprintOf, hashOf } from '../files/hash';
import { readJsonFile } from '../files/json-file';
import type { OpenedInput } from '../files/input-kinds';
import { namesIn } from '../files/names-in';
import { writePrivate } from './layout';

/** A CT as the store keeps it. */
export interface StoredScan {
  readonly name: string;
  readonly input: OpenedInput;
  readonly metal: readonly Metal[];
  readonly fingerprint: string;
}

const axis = z.array(z.number());
const triple = z.tuple([vec3Schema, vec3Schema, vec3Schema]);
const layoutSchema = z.object({
  size: vec3Schema,
  steps: triple,
  origin: vec3Schema,
  walk: z.object({ start: z.number(), strides: vec3Schema }),
});

const headerSchema = z.object({
  name: z.string(),
  fingerprint: z.string(),
  axes: z.tuple([axis, axis, axis]),
  frame: triple,
  source: z.union([
    z.object({ format: z.literal('dicom'), identity: identitySchema }),
    z.object({ format: z.literal('nifti'), layout: layoutSchema }),
  ]),
  warnings: z.array(z.string()),
  metal: z.array(z.object({ cc: z.number(), box: z.object({ min: vec3Schema, max: vec3Schema }) })),
});

const sourceOf = (input: OpenedInput): object =>
  input.format === 'dicom' ? { format: 'dicom', identity: input.identity } : { format: 'nifti', layout: input.layout };

/** Names a CT by its voxels, where they lie and whose they are. */
export function revisionOf({ input, fingerprint }: StoredScan): string {
  return hashOf(
    fingerprint,
    sourceOf(input),
    axesOf(input.scan.grid).map((each) => Array.from(each, (mm) => mm.toFixed(2))),
  );
}

export const readHeader = (folder: string): z.infer<typeof headerSchema> =>
  readJsonFile(join(folder, 'scan.json'), headerSchema);

export function writeScan(folder: string, { name, input, metal, fingerprint }: StoredScan): void {
  if (existsSync(join(folder, 'scan.json'))) return;
  const { grid, frame, data } = input.scan;
  const header = {
    name,
    fingerprint,
    axes: axesOf(grid).map((each) => [...each]),
    frame,
    source: sourceOf(input),
    warnings: input.warnings,
    metal,
  };
  writePrivate([
    [join(folder, 'scan.bin'), new Uint8Array(data.buffer)],
    [join(folder, 'scan.json'), JSON.stringify(header)],
  ]);
}

export function readScan(folder: string): StoredScan {
  const { name, fingerprint, axes, frame, source, warnings, metal } = readHeader(folder);
  const grid = gridFrom((a) => Float64Array.from(axes[a]));
  const [path, scan] = [join(folder, 'scan.bin'), { grid, frame, data: allocateScan(name, grid) }];
  new Uint8Array(scan.data.buffer).set(readFileSync(path).subarray(0, scan.data.byteLength));
  if (fingerprintOf(scan) !== fingerprint)
    throw new InputError(`${path}: the stored CT is damaged. Restore it from a backup.`);
  return { name, fingerprint, metal, input: { ...source, scan, warnings } };
}

/** New blobs first and the list that names them last, so a crash leaves the save before or this one. */
export function writeWork(folder: string, { work, blobs }: PackedWork): void {
  const [contours, used] = [join(folder, 'contours'), blobIdsIn(work)];
  const present = new Set(namesIn(contours));
  if ([...used].some((id) => !blobs.has(id) && !present.has(id)))
    throw new Error('Some contours have gone from the store.');
  const fresh = [...blobs].filter(([id]) => !present.has(id));
  writePrivate(
    fresh.map(([id, { buffer, byteOffset, byteLength }]) => [
      join(contours, id),
      new Uint8Array(buffer, byteOffset, byteLength),
    ]),
  );
  writePrivate([[join(folder, 'work.json'), JSON.stringify(work)]]);
  for (const name of present) if (!used.has(name)) rmSync(join(contours, name));
}

export function readWork(folder: string): PackedWork {
  if (!existsSync(join(folder, 'work.json'))) return packWork(NO_WORK);
  const work = readJsonFile(join(folder, 'work.json'), storedWorkSchema);
  const blobOf = (id: string): Float64Array =>
    new Float64Array(new Uint8Array(readFileSync(join(folder, 'contours', id))).buffer);
  return { work, blobs: new Map([...blobIdsIn(work)].map((id) => [id, blobOf(id)])) };
}
