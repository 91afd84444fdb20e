import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENGINES, type EngineName } from '../../app/engines/engine';
import { recordSchema, type ModelRecord, type TrainingRun } from '../../app/engines/training-record';
import { InputError } from '../../app/errors';
import { hashOf, sha256 } from '../files/hash';
import { readJsonFile } from '../files/json-file';

export const manifestPath = (folder: string): string => join(folder, 'manifest.json');

/** A model's version names everything that its results depend on. */
export const versionOf = (...parts: unknown[]): string => hashOf(...parts).slice(0, 12);

export const readRecord = (folder: string): ModelRecord => readJsonFile(manifestPath(folder), recordSchema);

/** The engines that a model can run. A fused model's folder holds one of each of the others. */
export const enginesOf = ({ engine }: Pick<ModelRecord, 'engine'>): readonly EngineName[] =>
  engine === 'fused' ? ENGINES : [engine];

/** The folder in a model that is for this engine. */
export function partOf(folder: string, wanted: EngineName): string {
  const { engine } = readRecord(folder);
  if (!enginesOf({ engine }).includes(wanted))
    throw new InputError(`${folder}: this model is for the ${engine} engine, not for ${wanted}. Choose another model.`);
  return engine === wanted ? folder : join(folder, wanted);
}

/** The runs behind a model and, for a fused one, behind its parts. */
export function runsBehind(folder: string): TrainingRun[] {
  const record = readRecord(folder);
  return enginesOf(record).flatMap((engine) => readRecord(partOf(folder, engine)).trainingRuns);
}

export function readChecked(path: string, checksum: string | undefined): Buffer {
  const bytes = readFileSync(path);
  if (sha256(bytes) === checksum) return bytes;
  throw new InputError(`${path}: the file is damaged or belongs to another model. Copy the model again.`);
}
