import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TrainingRun } from '../../app/engines/training-record';
import { InputError } from '../../app/errors';
import type { CaseList } from '../../app/training/labelled-case';
import { writeFiles } from '../files/output';
import { sha256 } from '../models/model-folder';

export interface TrainingJob {
  readonly archive: string;
  /** Without the cases that are left out. */
  readonly list: CaseList;
  /** The plan's file. */
  readonly plan: string;
  readonly out: string;
  readonly earlierRuns: readonly TrainingRun[];
  readonly workers: number;
  readonly report: (line: string) => void;
}

export interface TrainedModel {
  readonly files: Record<string, Uint8Array>;
  /** The engine's own part of the manifest. */
  readonly entries: { readonly version: string } & Record<string, unknown>;
}

export const workFolder = (model: string): string => join(model, 'training');

/** Checkpoints resume only the run that made them; otherwise a left-out case could have been trained on. */
export function claimWorkFolder(folder: string, run: unknown): void {
  const [path, stamp] = [join(folder, 'run.sha256'), sha256(JSON.stringify(run))];
  if (existsSync(path) && readFileSync(path, 'utf8') !== stamp) {
    throw new InputError(`${folder}: it holds a run with other cases or settings. Choose another --out, or delete it.`);
  }
  writeFiles([[path, stamp]]);
}
