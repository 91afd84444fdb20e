import type { AutoContours } from '../../app/engines/auto-contour';
import type { Scores } from '../../app/engines/training-record';
import type { LabelledCase } from '../../app/training/labelled-case';
import { scoreCase, type OrganScore } from '../../app/training/score';
import { Contourer } from '../worker/contourer';
import { readCase, type ArchiveCase } from './archive';

/** A scan in which the model finds no pelvis scores nothing, instead of dropping out. */
export async function examine(
  contourer: Pick<Contourer, 'contour'>,
  source: LabelledCase,
): Promise<{ scores: OrganScore[]; doubts: AutoContours['doubts'] }> {
  const result = await contourer.contour({ name: source.name, scan: source.scan, sex: 'M' }).catch((error: unknown) => {
    if (error instanceof Error && error.name === 'NoPelvisError') return { structures: [], regions: {}, doubts: {} };
    throw error;
  });
  return { scores: scoreCase(source, result), doubts: result.doubts };
}

const rounded = (value: number): number => Math.round(value * 1000) / 1000;

/** By fingerprint, as a manifest keeps them. */
export async function scoresOf(model: string, cases: readonly ArchiveCase[], workers: number): Promise<Scores> {
  if (cases.length === 0) return {};
  const [contourer, all] = [new Contourer({ model, device: 'cpu', workers }), {} as Scores];
  try {
    for (const entry of cases) {
      contourer.collectGarbage();
      const { scores } = await examine(contourer, await readCase(entry));
      all[entry.fingerprint] = Object.fromEntries(
        scores.map(({ organ, metrics, regionCoverage }) => [
          organ,
          { dice: rounded(metrics.dice), regionCoverage: rounded(regionCoverage) },
        ]),
      );
    }
    return all;
  } finally {
    await contourer.close();
  }
}
