import type { AuditEvent, Summary } from '../cases/entry';
import type { Work } from '../cases/work';
import { maxBy, sum } from '../collections';
import type { Roi } from '../editing/roi';
import type { Scan } from '../imaging/scan';
import { addedPathMm } from '../review/added-path';
import { describeReview, finalApproval, localTime } from '../review/approval';
import { runChecks } from '../review/checks';
import type { Metal } from '../review/metal';
import { DEFAULT_TOLERANCE_MM } from '../review/metrics';
import { areaMm2 } from '../structures/clipping';
import { volumeCc } from '../structures/volume';
import { figure, markup, page, table, type Html } from './html';
import { slicePicture } from './slice-picture';

export interface ReportedCase {
  readonly summary: Summary;
  readonly scan: Scan;
  readonly metal: readonly Metal[];
  readonly work: Work;
  readonly events: readonly AuditEvent[];
}

const MOST_PICTURES = 12;

/** Its widest slice or, once edited, the one that changed most. The automatic outline is dashed there. */
function keySlice(roi: Roi, { scan, work }: ReportedCase): Html[] {
  const areaOn = (slice: number, slices = roi.slices): number => areaMm2(slices.get(slice) ?? []);
  const edited =
    roi.automatic &&
    maxBy(
      [...roi.edits.keys()].filter((k) => roi.slices.has(k)),
      (k) => Math.abs(areaOn(k) - areaOn(k, roi.automatic)),
    );
  const slice = edited ?? maxBy(roi.slices.keys(), areaOn);
  if (slice === undefined) return [];
  const shown = [
    ...work.rois.map(({ slices, colour }) => ({ outline: slices.get(slice) ?? [], colour })),
    {
      outline: edited === undefined ? [] : (roi.automatic?.get(slice) ?? []),
      colour: [255, 255, 255] as const,
      isDashed: true,
    },
  ];
  const caption = `${roi.name}, slice ${slice + 1}${edited === undefined ? '' : ': edited; the automatic outline is dashed'}`;
  return [slicePicture(scan, slice, roi.slices.get(slice) ?? [], shown, caption)];
}

/** A run of the same step by one person is one line. */
function trailRows(events: readonly AuditEvent[]): string[][] {
  const runs: (AuditEvent & { count: number })[] = [];
  for (const event of events) {
    const last = runs.at(-1);
    if (last?.by === event.by && last.what === event.what) last.count++;
    else runs.push({ ...event, count: 1 });
  }
  return runs.map(({ at, by, what, count }) => [localTime(at), by, count > 1 ? `${what} (${count} times)` : what]);
}

export function caseReport(reported: ReportedCase): string {
  const { summary, scan, metal, work, events } = reported;
  const { rois } = work;
  const added = rois.map(({ slices, automatic }) =>
    automatic ? addedPathMm(slices, automatic, DEFAULT_TOLERANCE_MM) : NaN,
  );
  const findings = runChecks({ rois, grid: scan.grid, metal });
  const approval = finalApproval(rois);
  const models = [...new Set(rois.filter(({ automatic }) => automatic).map(({ generatedBy }) => generatedBy))];
  return page(
    'Contour report',
    markup`<p><strong>${summary.patientName.replaceAll('^', ' ')}</strong> · ID ${summary.patientId || 'none'} ·
CT ${summary.studyDate} ${summary.description} · ${scan.grid.z.length} slices</p>
<p class="${approval ? '' : 'flag'}">${approval ? describeReview({ review: approval }) : 'Not every structure is approved.'}</p>
<h2>Structures</h2>
${table(
  ['Name', 'Volume, cc', 'Slices', 'Edited', 'Added path, mm', 'Status'],
  rois.map((roi, i) => [
    roi.name,
    figure(volumeCc(roi.slices, scan.grid), 1),
    roi.slices.size,
    roi.edits.size,
    figure(added[i], 0),
    describeReview(roi),
  ]),
)}
<p>Added path is the length of outline that lies over ${DEFAULT_TOLERANCE_MM} mm from the automatic contour:
${figure(sum(added.filter(Number.isFinite)), 0)} mm in all. ${models.join('; ')}</p>
<h2>Checks</h2>
${
  findings.length > 0
    ? table(
        ['Finding', 'Slice'],
        findings.map(({ text, slice }) => [text, slice === undefined ? '' : slice + 1]),
      )
    : markup`<p>No check found anything.</p>`
}
<h2>Key slices</h2>
${rois
  .filter(({ type }) => type !== 'EXTERNAL')
  .slice(0, MOST_PICTURES)
  .flatMap((roi) => keySlice(roi, reported))}
<h2>Audit trail</h2>${table(['When', 'Who', 'What'], trailRows(events))}
<p>Trigone is research software, not a cleared medical device.</p>`,
  );
}
