import type { EngineName } from '../../app/engines/engine';
import { readRecord } from '../models/model-folder';
import { casesOfPatients, openArchive, questionsOf, shuffledPatients } from '../training/archive';
import type { Archive, ArchiveCase, ArchiveOptions } from '../training/archive';
import { seenBy, trainModel, type TrainerOptions } from '../training/train-model';
import { openUsableArchive } from './archive-report';
import { inform, print, printJson, warn } from './report';

export interface TrainOptions extends ArchiveOptions, TrainerOptions {
  readonly engine?: EngineName;
  readonly leaveOut?: readonly string[];
  readonly holdout?: number;
  readonly json?: boolean;
}

const HOLDOUT = 0.2;

/** Whole patients, and none that the model to be fine-tuned has seen. A case list leaves out only what it is told to. */
function leftOutOf({ cases, list }: Archive, { leaveOut, holdout, from }: TrainOptions): ArchiveCase[] {
  if (leaveOut) return casesOfPatients(cases, leaveOut, '--leave-out');
  const patients = shuffledPatients(cases);
  const seen = from === undefined ? [] : seenBy(from, cases);
  const count = Math.round((holdout ?? (list ? 0 : HOLDOUT)) * patients.length);
  return patients
    .filter(([entry]) => !seen.includes(entry))
    .slice(0, count)
    .flat();
}

export async function dryRun(root: string, options: TrainOptions): Promise<void> {
  const archive = await openArchive(root, options, inform);
  const [leftOut, { skipped }] = [leftOutOf(archive, options), archive];
  const cases = archive.cases.map((entry) => ({
    name: entry.name,
    use: leftOut.includes(entry) ? 'score' : 'train',
    organs: entry.sources,
    notes: entry.notes,
  }));
  const questions = questionsOf(archive).map(({ text }) => text);
  warn(questions);
  if (options.json) return printJson({ cases, skipped, questions });
  for (const { name, use, organs, notes } of cases) {
    const sources = Object.entries(organs).map(([organ, source]) =>
      organ === source ? organ : `${organ} from ${source}`,
    );
    print(`${use} ${name}: ${[sources.join(', '), ...notes].join('; ')}`);
  }
  for (const { name, reason } of skipped) print(`skip  ${name}: ${reason}`);
}

export async function train(root: string, out: string, options: TrainOptions): Promise<void> {
  const engine = options.engine ?? (options.from === undefined ? 'fused' : readRecord(options.from).engine);
  const archive = await openUsableArchive(root, options);
  const leftOut = leftOutOf(archive, options);
  if (leftOut.length === 0) warn(['No patient is left out, so the model will have no scores.']);
  const scores = await trainModel(engine, out, { ...options, archive, leftOut, report: inform });
  printJson(Object.fromEntries(leftOut.map(({ name, fingerprint }) => [name, scores[fingerprint]])));
}
