import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { CLASSES, type Plan } from '../../app/engines/curve/plan';
import { SOFT_ORGANS } from '../../app/structures/organs';
import { offsetsIn, type Offset } from '../../app/training/reference-offsets';
import { samplesOf, type SampleHeader } from '../../app/training/samples';
import { readJsonFile } from '../files/json-file';
import { writeFiles } from '../files/output';
import { streamCases, type TrainingJob } from './run';

/** A larger archive has empty bladders of its own. */
const FEW_CASES = 30;
const offsetsSchema = z.array(z.tuple([z.enum(SOFT_ORGANS), z.tuple([z.number(), z.number(), z.number()])]));

/** Writes the plan and the samples for the trainer, unless they are there, and gives the femoral reference offsets. */
export async function prepareSamples(job: TrainingJob, plan: Plan): Promise<Offset[]> {
  const at = (name: string): string => join(job.work, name);
  const { seed, learningRate, continuedShare, windows, coarse, fine } = plan;
  writeFiles([
    [at('plan.json'), JSON.stringify({ seed, learningRate, continuedShare, windows, classes: CLASSES, coarse, fine })],
  ]);
  if (existsSync(at('offsets.json'))) return readJsonFile(at('offsets.json'), offsetsSchema);
  mkdirSync(at('samples'), { recursive: true, mode: 0o700 });
  const [headers, offsets]: [SampleHeader[], Offset[]] = [[], []];
  for await (const source of streamCases(job)) {
    if (!source.isSynthetic) offsets.push(...offsetsIn(source));
    const emptying = source.isSynthetic || job.cases.length > FEW_CASES ? undefined : headers.length;
    for (const { header, image, targets } of samplesOf({ ...source, name: String(headers.length) }, plan, emptying)) {
      headers.push(header);
      writeFileSync(at(`samples/${header.name}.image`), image);
      writeFileSync(at(`samples/${header.name}.targets`), Buffer.concat(targets));
    }
  }
  writeFiles([
    [at('samples.json'), JSON.stringify(headers)],
    [at('offsets.json'), JSON.stringify(offsets)],
  ]);
  return offsets;
}
