import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { EngineName } from '../../app/engines/engine';
import { MODEL_FORMAT, casesSeenBy, type Scores, type TrainingRun } from '../../app/engines/training-record';
import { InputError } from '../../app/errors';
import { ORGANS } from '../../app/structures/organs';
import { writeFiles } from '../files/output';
import { manifestPath, partOf, readRecord, runsBehind, versionOf } from '../models/model-folder';
import type { Archive, ArchiveCase } from './archive';
import { scoresOf } from './examine';
import { curvePlan, forestPlan, withFemurLengthOf, type PlanChoice } from './plans';
import { claimWorkFolder, stampOf, type TrainedModel, type TrainingJob } from './run';
import { trainCurve } from './train-curve';
import { casesForForest, trainForest } from './train-forest';
import { defaultPython } from './trainer-process';

export interface TrainerOptions extends PlanChoice {
  readonly python?: string;
  readonly workers: number;
}

export interface ModelJob extends TrainerOptions {
  readonly archive: Archive;
  /** Whole patients, who take no part and are scored at the end. */
  readonly leftOut: readonly ArchiveCase[];
  readonly report: (line: string) => void;
}

/** The scans of every patient of whom the model has seen any. A format 1 model knows its cases only by name. */
export function seenBy(model: string, cases: readonly ArchiveCase[]): ArchiveCase[] {
  const seen = casesSeenBy(runsBehind(model));
  const patients = new Set(
    cases.filter(({ fingerprint, name }) => seen.has(fingerprint) || seen.has(name)).map(({ patient }) => patient),
  );
  return cases.filter(({ patient }) => patients.has(patient));
}

export function writeModel(
  out: string,
  engine: EngineName,
  { files, entries }: TrainedModel,
  trainingRuns: readonly TrainingRun[],
): void {
  const manifest = { formatVersion: MODEL_FORMAT, engine, organs: ORGANS, ...entries, trainingRuns };
  writeFiles([
    ...Object.entries(files).map(([name, bytes]) => [join(out, name), bytes] as const),
    [manifestPath(out), `${JSON.stringify(manifest, null, 2)}\n`],
  ]);
}

function checkLessons(cases: readonly ArchiveCase[], { from, archive, leftOut }: ModelJob): void {
  if (cases.length === 0) throw new InputError('No case is left to train on. Leave fewer out.');
  const seen = from === undefined ? undefined : seenBy(from, archive.cases).find((entry) => leftOut.includes(entry));
  if (seen) throw new InputError(`${from ?? ''}: it was trained on ${seen.name}, which therefore cannot be left out.`);
  const missing = ORGANS.filter((organ) => !cases.some(({ sources }) => organ in sources));
  if (from === undefined && missing.length > 0)
    throw new InputError(
      `No training case has ${missing.join(', ')}. Add cases, give a --mapping, or use --from bundled.`,
    );
}

/** How one engine trains: on which cases, with which settings. */
function recipeFor(
  engine: EngineName,
  out: string,
  cases: readonly ArchiveCase[],
  job: ModelJob,
): { cases: readonly ArchiveCase[]; plan: unknown; train: (lessons: TrainingJob) => Promise<TrainedModel> } {
  const fitted = <T extends { femurLengthMm: number }>(plan: T): T =>
    job.archive.list ? plan : withFemurLengthOf(cases, plan);
  if (engine === 'curve') {
    const plan = fitted(curvePlan(job));
    return { cases, plan, train: (lessons) => trainCurve(lessons, plan, job.python ?? defaultPython()) };
  }
  if (engine === 'forest') {
    const plan = fitted(forestPlan(job));
    return { cases: casesForForest(cases, plan), plan, train: (lessons) => trainForest(lessons, plan) };
  }
  async function train(): Promise<TrainedModel> {
    const parts = ['curve', 'forest'] as const;
    for (const part of parts) await trainModel(part, join(out, part), job);
    return { files: {}, entries: { version: versionOf(...parts.map((part) => readRecord(join(out, part)).version)) } };
  }
  return { cases, plan: [curvePlan(job), forestPlan(job)], train };
}

/** Trains, scores the cases left out, and only then drops the work folder. The same job again resumes, or finds it done. */
export async function trainModel(engine: EngineName, out: string, job: ModelJob): Promise<Scores> {
  const { archive, leftOut, workers, report } = job;
  const available = archive.cases.filter((entry) => !leftOut.includes(entry));
  checkLessons(available, job);
  const { cases, plan, train } = recipeFor(engine, out, available, job);
  const from = job.from === undefined ? undefined : partOf(job.from, engine);
  const start = from === undefined ? undefined : readRecord(from);
  const lessons = { cases, synthetic: archive.list?.synthetic, work: join(out, 'training'), from, workers, report };
  const stamp = stampOf(lessons, engine, plan, start?.version);

  const finished = existsSync(manifestPath(out)) ? readRecord(out).trainingRuns.at(-1) : undefined;
  if (existsSync(manifestPath(out)) && finished?.stamp !== stamp)
    throw new InputError(`${out}: it holds a model with other cases or settings. Choose another --out, or delete it.`);
  if (finished && !existsSync(lessons.work)) return finished.leftOutScores;

  claimWorkFolder(lessons.work, stamp);
  const model = await train(lessons);
  const runsWith = (leftOutScores: Scores): TrainingRun[] => [
    ...(start?.trainingRuns ?? []),
    {
      cases: cases.map(({ fingerprint }) => fingerprint),
      syntheticCases: lessons.synthetic?.count ?? 0,
      leftOutScores,
      stamp,
    },
  ];
  writeModel(out, engine, model, runsWith({}));
  if (leftOut.length > 0) report(`Scoring the ${engine} model on the cases left out`);
  const scores = await scoresOf(out, leftOut, workers);
  writeModel(out, engine, { ...model, files: {} }, runsWith(scores));
  rmSync(lessons.work, { recursive: true });
  return scores;
}
