import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLASSES, type Plan } from '../../app/engines/curve/plan';
import type { ReferenceOffsets } from '../../app/engines/curve/proposal';
import type { Vec3 } from '../../app/imaging/vector';
import type { SoftOrgan } from '../../app/structures/organs';
import type { CaseList } from '../../app/training/labelled-case';
import { meanOffsets, offsetsIn } from '../../app/training/reference-offsets';
import { samplesOf, type SampleHeader } from '../../app/training/samples';
import { casesOf } from './read-case';

/** Writes the plan and the samples for the trainer, one case at a time, and learns the femoral reference offsets. */
export function prepareSamples(
  archive: string,
  list: CaseList,
  plan: Plan,
  folder: string,
  report: (line: string) => void,
): ReferenceOffsets {
  mkdirSync(join(folder, 'samples'), { recursive: true });
  const headers: SampleHeader[] = [];
  const offsets: [SoftOrgan, Vec3][] = [];
  for (const source of casesOf(archive, list)) {
    report(`Preparing ${source.name}`);
    if (!source.isSynthetic) offsets.push(...offsetsIn(source));
    for (const { header, image, targets } of samplesOf(source, plan)) {
      headers.push(header);
      writeFileSync(join(folder, 'samples', `${header.name}.image`), image);
      writeFileSync(join(folder, 'samples', `${header.name}.targets`), Buffer.concat(targets));
    }
  }
  const { seed, learningRate, continuedShare, windows, coarse, fine } = plan;
  writeFileSync(join(folder, 'samples.json'), JSON.stringify(headers));
  writeFileSync(
    join(folder, 'plan.json'),
    JSON.stringify({ seed, learningRate, continuedShare, windows, classes: CLASSES, coarse, fine }),
  );
  return meanOffsets(offsets);
}
