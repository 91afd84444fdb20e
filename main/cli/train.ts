import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NETWORK_NAMES, type Manifest, type Scores } from '../../app/engines/curve/manifest';
import { planSchema } from '../../app/engines/curve/plan';
import { InputError } from '../../app/errors';
import { ORGANS } from '../../app/structures/organs';
import { caseListSchema, type CaseList } from '../../app/training/labelled-case';
import { scoreCase } from '../../app/training/score';
import { readJsonFile } from '../files/json-file';
import { writeFiles } from '../files/output';
import { byNetwork, manifestPath, networkPath, readModelFolder, sha256 } from '../models/model-folder';
import { prepareSamples } from '../training/prepare';
import { readCase } from '../training/read-case';
import { runTrainer } from '../training/trainer-process';
import { Contourer } from '../worker/contourer';
import { inform, printJson } from './report';

export interface TrainOptions {
  readonly out: string;
  readonly cases: string;
  readonly plan: string;
  readonly python: string;
  readonly leaveOut?: readonly string[];
  readonly from?: string;
}

const workFolder = (model: string): string => join(model, 'training');

/** Checkpoints resume only the run that made them; otherwise a left-out case could have been trained on. */
function claimWorkFolder(folder: string, run: unknown): void {
  const [path, stamp] = [join(folder, 'run.sha256'), sha256(JSON.stringify(run))];
  if (existsSync(path) && readFileSync(path, 'utf8') !== stamp) {
    throw new InputError(`${folder}: it holds a run with other cases or settings. Choose another --out, or delete it.`);
  }
  writeFiles([[path, stamp]]);
}

async function scoreLeftOut(archive: string, cases: CaseList['cases'], model: string): Promise<Scores> {
  const contourer = new Contourer(model, 'cpu');
  const scores: Scores = {};
  try {
    for (const entry of cases) {
      const source = readCase(archive, { ...entry, organs: { ...entry.organs, ...entry.scoredAgainst } });
      scores[entry.name] = scoreCase(source, await contourer.contour(entry.name, source.scan, 'M'));
    }
    return scores;
  } finally {
    await contourer.close();
  }
}

export async function train(archive: string, { out, from, leaveOut = [], ...options }: TrainOptions): Promise<void> {
  const plan = readJsonFile(options.plan, planSchema);
  const list = readJsonFile(options.cases, caseListSchema);
  const earlierRuns = from === undefined ? [] : readModelFolder(from).manifest.trainingRuns;
  for (const name of leaveOut) {
    if (!list.cases.some((entry) => entry.name === name))
      throw new InputError(`${options.cases}: it has no case ${name}. Correct --leave-out.`);
    if (earlierRuns.some((run) => run.cases.includes(name)))
      throw new InputError(`${String(from)}: it was trained on ${name}, which therefore cannot be left out.`);
  }
  const used = { ...list, cases: list.cases.filter(({ name }) => !leaveOut.includes(name)) };
  const work = workFolder(out);
  claimWorkFolder(work, [used, plan.seed, plan.learningRate, plan.windows, plan.coarse, plan.fine, earlierRuns]);

  const referenceOffsetsMm = prepareSamples(archive, used, plan, work, inform);
  await runTrainer(options.python, work, from && workFolder(from));

  const weights = byNetwork((name) => readFileSync(networkPath(work, name)));
  const checksums = byNetwork((name) => sha256(weights[name]));
  const manifestWith = (leftOutScores: Scores): [string, string] => {
    const manifest: Manifest = {
      formatVersion: 1,
      engine: 'curve',
      version: sha256(JSON.stringify([checksums, plan, referenceOffsetsMm])).slice(0, 12),
      organs: [...ORGANS],
      plan,
      referenceOffsetsMm,
      sha256: checksums,
      trainingRuns: [
        ...earlierRuns,
        { cases: used.cases.map(({ name }) => name), syntheticCases: list.synthetic.count, leftOutScores },
      ],
    };
    return [manifestPath(out), `${JSON.stringify(manifest, null, 2)}\n`];
  };
  writeFiles([...NETWORK_NAMES.map((name) => [networkPath(out, name), weights[name]] as const), manifestWith({})]);
  const scores = await scoreLeftOut(
    archive,
    list.cases.filter(({ name }) => leaveOut.includes(name)),
    out,
  );
  writeFiles([manifestWith(scores)]);
  printJson(scores);
}
