import { join } from 'node:path';
import type { EngineName } from '../../app/engines/engine';
import type { Scores } from '../../app/engines/training-record';
import { InputError } from '../../app/errors';
import { ORGANS } from '../../app/structures/organs';
import type { CaseList } from '../../app/training/labelled-case';
import { scoreCase } from '../../app/training/score';
import { writeFiles } from '../files/output';
import { readCurveFolder } from '../models/curve-folder';
import { manifestPath } from '../models/model-folder';
import { resourcePath } from '../resources';
import { readCase, readCaseList } from '../training/read-case';
import { trainCurve } from '../training/train-curve';
import { trainForest } from '../training/train-forest';
import { Contourer } from '../worker/contourer';
import { inform, printJson } from './report';

export interface TrainOptions {
  readonly engine: EngineName;
  readonly out: string;
  readonly cases: string;
  readonly plan?: string;
  readonly python: string;
  readonly leaveOut?: readonly string[];
  readonly from?: string;
  readonly workers: number;
}

async function scoreLeftOut(
  archive: string,
  cases: CaseList['cases'],
  model: string,
  workers: number,
): Promise<Scores> {
  const contourer = new Contourer({ model, device: 'cpu', workers });
  const scores: Scores = {};
  try {
    for (const entry of cases) {
      const source = readCase(archive, entry);
      scores[entry.name] = scoreCase(source, await contourer.contour(entry.name, source.scan, 'M'));
    }
    return scores;
  } finally {
    await contourer.close();
  }
}

export async function train(archive: string, options: TrainOptions): Promise<void> {
  const { engine, out, from, workers, plan = resourcePath(`training/${engine}.json`) } = options;
  const { list, leftOut } = readCaseList(options.cases, options.leaveOut ?? []);
  const earlierRuns = from === undefined ? [] : readCurveFolder(from).manifest.trainingRuns;
  const seen = leftOut.find(({ name }) => earlierRuns.some((run) => run.cases.includes(name)));
  if (seen)
    throw new InputError(`${String(from)}: it was trained on ${seen.name}, which therefore cannot be left out.`);

  const job = { archive, list, plan, out, earlierRuns, workers, report: inform };
  const { files, entries } = await (engine === 'curve' ? trainCurve(job, options.python, from) : trainForest(job));
  const manifestWith = (leftOutScores: Scores): [string, string] => {
    const run = { cases: list.cases.map(({ name }) => name), syntheticCases: list.synthetic.count, leftOutScores };
    const manifest = { formatVersion: 1, engine, organs: ORGANS, ...entries, trainingRuns: [...earlierRuns, run] };
    return [manifestPath(out), `${JSON.stringify(manifest, null, 2)}\n`];
  };
  writeFiles([...Object.entries(files).map(([name, bytes]) => [join(out, name), bytes] as const), manifestWith({})]);
  const scores = await scoreLeftOut(archive, leftOut, out, workers);
  writeFiles([manifestWith(scores)]);
  printJson(scores);
}
