import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../app/errors';
import { syntheticCase, type CaseList, type LabelledCase } from '../../app/training/labelled-case';
import { writeFiles } from '../files/output';
import { versionOf } from '../models/model-folder';
import { readCase, type ArchiveCase } from './archive';

/** What a model learns from. */
export interface Lessons {
  readonly cases: readonly ArchiveCase[];
  readonly synthetic?: CaseList['synthetic'];
  readonly report: (line: string) => void;
}

export interface TrainingJob extends Lessons {
  /** Where checkpoints and prepared patients lie until the model is done. */
  readonly work: string;
  /** A model of the same engine to fine-tune. */
  readonly from?: string;
  readonly workers: number;
}

export interface TrainedModel {
  readonly files: Record<string, Uint8Array>;
  /** The engine's own part of the manifest. */
  readonly entries: { readonly version: string } & Record<string, unknown>;
}

/** One case at a time, so that memory does not grow with their number. */
export async function* streamCases({ cases, synthetic, report }: Lessons): AsyncGenerator<LabelledCase> {
  const { count = 0, weight = 0 } = synthetic ?? {};
  for (let index = 0; index < cases.length + count; index++) {
    report(`Preparing case ${index + 1}/${cases.length + count}`);
    // Seed 0 is the sample patient, which the model must contour unseen.
    yield index < cases.length ? readCase(cases[index]) : syntheticCase(index - cases.length + 1, weight);
  }
}

export function stampOf({ cases, synthetic }: Lessons, ...settings: unknown[]): string {
  return versionOf(
    cases.map(({ fingerprint, weight, labelledCc }) => [fingerprint, weight, labelledCc]),
    synthetic,
    settings,
  );
}

/** Checkpoints resume only the run that made them; otherwise a left-out case could have been trained on. */
export function claimWorkFolder(folder: string, stamp: string): void {
  const path = join(folder, 'run.sha256');
  if (existsSync(path) && readFileSync(path, 'utf8') !== stamp) {
    throw new InputError(`${folder}: it holds a run with other cases or settings. Choose another --out, or delete it.`);
  }
  writeFiles([[path, stamp]]);
}
