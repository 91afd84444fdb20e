import { existsSync, readFileSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import * as z from 'zod';
import type { ModelCard } from '../../app/contract/messages';
import type { Settings } from '../../app/contract/settings';
import { casesSeenBy, meanDice } from '../../app/engines/training-record';
import { explain } from '../files/explain';
import { readJsonFile } from '../files/json-file';
import { namesIn } from '../files/names-in';
import { writeFiles } from '../files/output';
import { BUNDLED_MODEL, DEFAULT_WORKERS } from '../resources';
import { readCurveFolder } from './curve-folder';
import { readForestFolder } from './forest-folder';
import type { EngineChoice } from './load-engine';
import { enginesOf, manifestPath, partOf, readRecord, runsBehind, versionOf } from './model-folder';

const NAME_FILE = 'name.txt';
const filesSchema = z.object({ sha256: z.record(z.string().regex(/^\w[\w.-]*$/), z.string()).default({}) });

function cardOf(id: string, name: string, folder: string): ModelCard {
  try {
    const { engine, version, crossValidation, trainingRuns } = readRecord(folder);
    const scores = crossValidation ?? trainingRuns.at(-1)?.leftOutScores ?? {};
    const scored = {
      cases: Object.keys(scores).length,
      isCrossValidated: crossValidation !== undefined,
      dice: meanDice(scores),
    };
    return { id, name, details: { engine, version, trainedOn: casesSeenBy(runsBehind(folder)).size, ...scored } };
  } catch (error) {
    return { id, name, problem: explain(error) };
  }
}

/** The bundled model, whose id is empty, and then those imported. */
export function listModels(library: string): ModelCard[] {
  const ids = namesIn(library).filter((id) => existsSync(join(library, id, NAME_FILE)));
  return [
    cardOf('', 'Bundled', BUNDLED_MODEL),
    ...ids.map((id) => cardOf(id, readFileSync(join(library, id, NAME_FILE), 'utf8'), join(library, id))),
  ];
}

/** Checks every file of a model, and copies those and nothing else. */
export function importModel(library: string, folder: string): void {
  const record = readRecord(folder);
  const parts = enginesOf(record).map((engine) => ({ engine, part: partOf(folder, engine) }));
  const target = join(library, versionOf(record.engine, record.version));
  const files = parts.flatMap(({ engine, part }) => {
    if (engine === 'curve') readCurveFolder(part);
    if (engine === 'forest') readForestFolder(part);
    const names = Object.keys(readJsonFile(manifestPath(part), filesSchema).sha256).map((name) =>
      engine === 'curve' ? `${name}.onnx` : name,
    );
    return [...names, 'manifest.json'].map(
      (name) => [join(target, part === folder ? '' : engine, name), readFileSync(join(part, name))] as const,
    );
  });
  writeFiles([...files, [join(target, NAME_FILE), basename(resolve(folder))]]);
}

export const removeModel = (library: string, id: string): void =>
  rmSync(join(library, id), { recursive: true, force: true });

/** The default model where it can run the chosen engine, and otherwise the bundled one. */
export function engineChoiceOf(
  library: string,
  { engine, model: id }: Pick<Settings, 'engine' | 'model'>,
): EngineChoice {
  const model = id && enginesOf(readRecord(join(library, id))).includes(engine) ? join(library, id) : undefined;
  return { engine, model, device: 'auto', workers: DEFAULT_WORKERS };
}
