import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { ENGINES, type EngineName } from '../../app/engines/engine';
import { InputError } from '../../app/errors';
import { readJsonFile } from '../files/json-file';

export const sha256 = (bytes: Uint8Array | string): string => createHash('sha256').update(bytes).digest('hex');
export const manifestPath = (folder: string): string => join(folder, 'manifest.json');

/** A model's version names everything that its results depend on. */
export const versionOf = (...parts: unknown[]): string => sha256(JSON.stringify(parts)).slice(0, 12);

/** The engine that a model is for, which must be `wanted` if that is given. */
export function engineOf(folder: string, wanted?: EngineName): EngineName {
  const { engine } = readJsonFile(manifestPath(folder), z.object({ engine: z.enum(ENGINES) }));
  if (wanted && engine !== wanted)
    throw new InputError(`${folder}: this model is for the ${engine} engine, not for ${wanted}. Choose another model.`);
  return engine;
}

export function readChecked(path: string, checksum: string | undefined): Buffer {
  const bytes = readFileSync(path);
  if (sha256(bytes) === checksum) return bytes;
  throw new InputError(`${path}: the file is damaged or belongs to another model. Copy the model again.`);
}
