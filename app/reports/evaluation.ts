import { groupBy, mean, range } from '../collections';
import type { Metrics } from '../review/metrics';
import { ORGANS, type Organ } from '../structures/organs';
import { figure, markup, page, table, type Html } from './html';

export interface Row extends Metrics {
  readonly case: string;
  readonly engine: string;
  /** `none`, or the simulated change that the scan was given. */
  readonly perturbation: string;
  readonly trainedOn: boolean;
  readonly organ: Organ;
  readonly sharedDice: number;
}

export interface Evaluation {
  readonly method: string;
  readonly rows: Row[];
  /** For each unchanged scan, the share of the error in the most doubtful fifth of the slices, and in the worst fifth. */
  readonly doubt: { case: string; engine: string; trainedOn: boolean; found: number; most: number }[];
  readonly skipped: readonly { readonly name: string; readonly reason: string }[];
}

export interface Summary {
  readonly engine: string;
  readonly perturbation: string;
  readonly cases: number;
  readonly dice: Partial<Record<Organ, number>>;
}

/** Mean Dice, over only the patients that the model never trained on. */
export function summarise(rows: readonly Row[]): Summary[] {
  const unseen = rows.filter(({ trainedOn }) => !trainedOn);
  return [...groupBy(unseen, (row) => `${row.engine} ${row.perturbation}`).values()].map((group) => ({
    engine: group[0].engine,
    perturbation: group[0].perturbation,
    cases: new Set(group.map((row) => row.case)).size,
    dice: Object.fromEntries(
      [...groupBy(group, ({ organ }) => organ)].map(([organ, own]) => [organ, mean(own.map(({ dice }) => dice))]),
    ),
  }));
}

export function summaryTable(summaries: readonly Summary[]): string[][] {
  return [
    ['Mean Dice', 'cases', ...ORGANS],
    ...summaries.map(({ engine, perturbation, cases, dice }) => [
      perturbation === 'none' ? engine : `${engine}, ${perturbation}`,
      String(cases),
      ...ORGANS.map((organ) => figure(dice[organ] ?? NaN, 3)),
    ]),
  ];
}

const PLOT = { left: 170, width: 560, line: 20, ticks: 10 };

/** A line for each organ and engine, with a dot for each case: hollow where the model trained on it. */
function dotPlot(rows: readonly Row[], key: 'dice' | 'hd95Mm', most: number): Html {
  const sorted = rows.toSorted((a, b) => ORGANS.indexOf(a.organ) - ORGANS.indexOf(b.organ));
  const lines = [...groupBy(sorted, ({ organ, engine }) => `${organ}, ${engine}`)];
  const height = PLOT.line * lines.length;
  const xOf = (value: number): number => PLOT.left + PLOT.width * Math.min(value / most, 1);
  const ticks = range(0, PLOT.ticks + 1).map((tick) => (tick * most) / PLOT.ticks);
  const dots = (own: readonly Row[], y: number): Html[] =>
    own
      .filter((row) => Number.isFinite(row[key]))
      .map(
        (row) => markup`<circle cx="${xOf(row[key])}" cy="${y}" r="4" opacity="0.7" stroke="#1769aa"
fill="${row.trainedOn ? 'white' : '#1769aa'}"><title>${row.case}: ${figure(row[key], 3)}</title></circle>`,
      );
  return markup`<svg width="${PLOT.left + PLOT.width + 20}" height="${height + 24}" font-size="12" role="img" aria-label="${key}">
${ticks.map((at) => markup`<path d="M${xOf(at)} 0v${height}" stroke="#dde2e8"/><text x="${xOf(at)}" y="${height + 16}" text-anchor="middle">${at}</text>`)}
${lines.map(([label, own], i) => markup`<text y="${PLOT.line * (i + 0.7)}">${label}</text>${dots(own, PLOT.line * (i + 0.5))}`)}</svg>`;
}

export function evaluationPage({ method, rows, skipped }: Evaluation, worstSlices: readonly Html[]): string {
  const plain = rows.filter(({ perturbation }) => perturbation === 'none');
  const [headings, ...means] = summaryTable(summarise(rows));
  const seen = new Set(plain.filter(({ trainedOn }) => trainedOn).map((row) => row.case));
  const byCase = [...groupBy(plain, (row) => `${row.case}\n${row.engine}`).values()].map((own) => [
    own[0].case,
    own[0].engine,
    ...ORGANS.map((organ) => figure(own.find((row) => row.organ === organ)?.dice ?? NaN, 3)),
    own[0].trainedOn ? markup`<span class="flag">trained on</span>` : '',
  ]);
  return page(
    'Trigone evaluation',
    markup`<p>${method}</p>
${seen.size > 0 ? markup`<p class="flag">The model trained on ${seen.size} of these cases. They are marked, and left out of the means.</p>` : ''}
${means.length > 0 ? table(headings, means) : markup`<p class="flag">No unseen patient was scored, so there is no mean.</p>`}
<h2>Dice</h2>${dotPlot(plain, 'dice', 1)}
<h2>95th-percentile Hausdorff distance, in mm</h2><p>Anything over 30 lies at 30.</p>${dotPlot(plain, 'hd95Mm', 30)}
<h2>Worst slices</h2><p>The reference is dashed.</p>${worstSlices}
<h2>Each case</h2>${table(['Dice', 'engine', ...ORGANS, ''], byCase)}
${
  skipped.length > 0
    ? markup`<h2>Skipped</h2>${table(
        ['case', 'why'],
        skipped.map(({ name, reason }) => [name, reason]),
      )}`
    : ''
}`,
  );
}
