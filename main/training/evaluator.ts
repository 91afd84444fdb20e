import { maxBy } from '../../app/collections';
import type { EngineName } from '../../app/engines/engine';
import type { Evaluation } from '../../app/reports/evaluation';
import type { Html } from '../../app/reports/html';
import { slicePicture } from '../../app/reports/slice-picture';
import { standardStructure } from '../../app/structures/organs';
import type { LabelledCase } from '../../app/training/labelled-case';
import { PERTURBATIONS, type Perturbation } from '../../app/training/perturb';
import { errorInDoubtful, type OrganScore } from '../../app/training/score';
import { Contourer } from '../worker/contourer';
import { readCase, type ArchiveCase } from './archive';
import { examine } from './examine';

const WORST_SLICES = 12;

/** Gathers scores over models and cases, and keeps pictures of only the worst slices. */
export class Evaluator {
  readonly rows: Evaluation['rows'] = [];
  readonly doubt: Evaluation['doubt'] = [];
  private worst: { wrongMm3: number; picture: Html }[] = [];

  constructor(
    private readonly perturbations: readonly Perturbation[],
    private readonly workers: number,
    private readonly report: (line: string) => void,
  ) {}

  get worstSlices(): Html[] {
    return this.worst.map(({ picture }) => picture);
  }

  private keepIfBad({ scan }: LabelledCase, caption: string, { organ, slices, drawn, reference }: OrganScore): void {
    const worst = maxBy(slices, ({ wrongMm3 }) => wrongMm3);
    if (!worst || worst.wrongMm3 <= (this.worst.at(WORST_SLICES - 1)?.wrongMm3 ?? 0)) return;
    const { slice, wrongMm3 } = worst;
    const [ours, theirs] = [drawn.get(slice) ?? [], reference.get(slice) ?? []];
    if (ours.length + theirs.length === 0) return;
    const shown = [
      { outline: ours, colour: standardStructure(organ, drawn, '').colour },
      { outline: theirs, colour: [255, 255, 255] as const, isDashed: true },
    ];
    const text = `${caption}: ${organ}, slice ${slice + 1}, ${(wrongMm3 / 1000).toFixed(1)} cc wrong`;
    const picture = slicePicture(scan, slice, [...ours, ...theirs], shown, text);
    this.worst = [...this.worst, { wrongMm3, picture }].sort((a, b) => b.wrongMm3 - a.wrongMm3).slice(0, WORST_SLICES);
  }

  /** `seen` are the cases that the model trained on. */
  async add(
    model: string,
    engine: EngineName,
    cases: readonly ArchiveCase[],
    seen: readonly ArchiveCase[],
  ): Promise<void> {
    const contourer = new Contourer({ model, engine, device: 'auto', workers: this.workers });
    try {
      for (const [index, entry] of cases.entries()) {
        this.report(`Scoring ${engine} on case ${index + 1}/${cases.length}`);
        const [source, about] = [await readCase(entry), { case: entry.name, engine, trainedOn: seen.includes(entry) }];
        for (const change of [undefined, ...this.perturbations]) {
          contourer.collectGarbage();
          const { scores, doubts } = await examine(contourer, change ? PERTURBATIONS[change](source) : source);
          for (const { organ, metrics, sharedDice } of scores)
            this.rows.push({ ...about, perturbation: change ?? 'none', organ, ...metrics, sharedDice });
          if (change) continue;
          if (Object.keys(doubts).length > 0) this.doubt.push({ ...about, ...errorInDoubtful(scores, doubts) });
          for (const score of scores) this.keepIfBad(source, `${entry.name}, ${engine}`, score);
        }
      }
    } finally {
      await contourer.close();
    }
  }
}
