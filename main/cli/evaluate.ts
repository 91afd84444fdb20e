import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { range } from '../../app/collections';
import type { EngineName } from '../../app/engines/engine';
import { InputError } from '../../app/errors';
import { evaluationPage, summarise, summaryTable, type Evaluation } from '../../app/reports/evaluation';
import { PERTURBATIONS, type Perturbation } from '../../app/training/perturb';
import { checkAbsent, writeFiles } from '../files/output';
import { partOf, readRecord } from '../models/model-folder';
import { BUNDLED_MODEL } from '../resources';
import { casesOfPatients, shuffledPatients, type Archive, type ArchiveOptions } from '../training/archive';
import { Evaluator } from '../training/evaluator';
import { seenBy, trainModel, type TrainerOptions } from '../training/train-model';
import { openUsableArchive } from './archive-report';
import { inform, jsonOf, print, printTable, warn } from './report';

export interface EvaluateOptions extends ArchiveOptions, TrainerOptions {
  readonly out: string;
  readonly model?: string;
  readonly engine?: readonly EngineName[];
  readonly folds?: number;
  readonly perturb?: boolean;
  readonly force?: boolean;
  readonly json?: boolean;
}

const FILES = ['scores.csv', 'scores.json', 'report.html'];

async function scoreModel(evaluator: Evaluator, { cases }: Archive, options: EvaluateOptions): Promise<string> {
  const model = options.model ?? BUNDLED_MODEL;
  const record = readRecord(model);
  for (const engine of options.engine ?? [record.engine])
    await evaluator.add(model, engine, cases, seenBy(partOf(model, engine), cases));
  return `Model ${record.version}, scored on each case.`;
}

async function crossValidate(
  evaluator: Evaluator,
  archive: Archive,
  folds: number,
  options: EvaluateOptions,
): Promise<string> {
  const { only, from, engine: engines = ['fused'] } = options;
  const seen = from === undefined ? [] : seenBy(from, archive.cases);
  const wanted = only ? casesOfPatients(archive.cases, only, '--only') : archive.cases;
  const patients = shuffledPatients(wanted.filter((entry) => !seen.includes(entry)));
  if (patients.length < folds)
    throw new InputError(
      `Only ${patients.length} patients can be left out, too few for ${folds} folds. Lower --folds.`,
    );
  for (const fold of range(0, folds)) {
    const leftOut = patients.filter((_, i) => i % folds === fold).flat();
    const [model, report] = [
      join(options.out, `fold-${fold + 1}`),
      (line: string): void => inform(`Fold ${fold + 1}/${folds}: ${line}`),
    ];
    await trainModel(engines.length > 1 ? 'fused' : engines[0], model, { ...options, archive, leftOut, report });
    for (const engine of engines) await evaluator.add(model, engine, leftOut, []);
  }
  return `${folds}-fold cross-validation: each case is scored by a model that never saw its patient.`;
}

function csvOf({ rows }: Evaluation): string {
  const number = (value: number): { value: string; escape_formulas: false } => ({
    value: Number.isFinite(value) ? value.toFixed(4) : '',
    escape_formulas: false,
  });
  return stringify(rows, { header: true, bom: true, escape_formulas: true, cast: { number, boolean: String } });
}

export async function evaluate(root: string, options: EvaluateOptions): Promise<void> {
  const { out, folds, perturb, workers } = options;
  for (const file of FILES) checkAbsent(join(out, file), options.force);
  const archive = await openUsableArchive(root, { ...options, only: folds === undefined ? options.only : undefined });
  const evaluator = new Evaluator(perturb ? (Object.keys(PERTURBATIONS) as Perturbation[]) : [], workers, inform);
  const method = await (folds === undefined
    ? scoreModel(evaluator, archive, options)
    : crossValidate(evaluator, archive, folds, options));
  const { rows, doubt } = evaluator;
  const [evaluation, summary] = [{ method, rows, doubt, skipped: archive.skipped }, summarise(rows)];
  const json = jsonOf({ ...evaluation, summary });
  const contents = [csvOf(evaluation), `${json}\n`, evaluationPage(evaluation, evaluator.worstSlices)];
  writeFiles(FILES.map((file, i) => [join(out, file), contents[i]]));

  const seen = [...new Set(rows.filter(({ trainedOn }) => trainedOn).map((row) => row.case))];
  if (seen.length > 0)
    warn([`The model trained on ${seen.join(', ')}: marked in the files, and left out of the means.`]);
  if (options.json) print(json);
  else printTable(summaryTable(summary));
  inform(`Wrote ${FILES.join(', ')} in ${out}`);
}
