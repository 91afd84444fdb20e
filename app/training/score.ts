import { sum } from '../collections';
import type { AutoContours } from '../engines/auto-contour';
import { cellWidth, planeOf, planeSize, type Box, type Volume } from '../imaging/grid';
import { DOUBTFUL_SHARE } from '../review/doubt';
import { compareStructures, type Metrics } from '../review/metrics';
import { ORGANS, isFemur, type Organ } from '../structures/organs';
import { fillOutline } from '../structures/rasterise';
import type { Slices } from '../structures/structure';
import { traceVolume } from '../structures/trace';
import type { LabelledCase } from './labelled-case';

/** One organ on one slice. */
export interface SliceScore {
  readonly organ: Organ;
  readonly slice: number;
  readonly drawnMm3: number;
  readonly labelledMm3: number;
  readonly wrongMm3: number;
}

export interface OrganScore {
  readonly organ: Organ;
  readonly metrics: Metrics;
  /** Against the training label, on the slices that both cover: it leaves out where an organ was cut. */
  readonly sharedDice: number;
  /** The share of the label within the proposed region (He 2018, Eq. 6). */
  readonly regionCoverage: number;
  readonly reference: Slices;
  readonly drawn: Slices;
  readonly slices: readonly SliceScore[];
}

function sliceScores(organ: Organ, mask: Volume<Uint8Array>, drawn: Slices): SliceScore[] {
  const { grid } = mask;
  return Array.from(grid.z).flatMap((_, slice) => {
    const labelled = planeOf(mask, slice);
    if (!drawn.has(slice) && !labelled.includes(1)) return [];
    const plane = new Uint8Array(planeSize(grid));
    fillOutline(drawn.get(slice) ?? [], grid, plane);
    let [ours, theirs, wrong] = [0, 0, 0];
    for (let i = 0; i < plane.length; i++) {
      ours += plane[i];
      theirs += labelled[i];
      wrong += plane[i] ^ labelled[i];
    }
    const voxelMm3 = cellWidth(grid.x) * cellWidth(grid.y) * cellWidth(grid.z, slice);
    return { organ, slice, drawnMm3: ours * voxelMm3, labelledMm3: theirs * voxelMm3, wrongMm3: wrong * voxelMm3 };
  });
}

function coverageOf({ grid, data }: Volume<Uint8Array>, region: Box | undefined): number {
  let [all, within] = [0, 0];
  for (let i = data.indexOf(1); i >= 0; i = data.indexOf(1, i + 1), all++) {
    const point = [
      grid.x[i % grid.x.length],
      grid.y[Math.floor(i / grid.x.length) % grid.y.length],
      grid.z[Math.floor(i / planeSize(grid))],
    ];
    if (region && point.every((mm, a) => mm >= region.min[a] && mm <= region.max[a])) within++;
  }
  return within / all;
}

const isShared = ({ drawnMm3, labelledMm3 }: SliceScore): boolean => drawnMm3 > 0 && labelledMm3 > 0;

/** Each labelled organ's scores. One that was not drawn scores nothing, instead of dropping out. */
export function scoreCase(
  { scan: { grid }, labels, references }: LabelledCase,
  { structures, regions }: Pick<AutoContours, 'structures' | 'regions'>,
): OrganScore[] {
  return ORGANS.flatMap((organ) => {
    const label = labels.get(organ);
    if (!label) return [];
    const { mask } = references?.get(organ) ?? label;
    const drawn: Slices = structures.find(({ name }) => name === organ)?.slices ?? new Map();
    const reference = traceVolume(mask, 0.5, grid);
    const all = sliceScores(organ, label.mask, drawn);
    const shared = all.filter(isShared);
    const total = sum(shared.map(({ drawnMm3, labelledMm3 }) => drawnMm3 + labelledMm3));
    return {
      organ,
      metrics: compareStructures(reference, drawn, grid),
      sharedDice: total > 0 ? 1 - sum(shared.map(({ wrongMm3 }) => wrongMm3)) / total : 0,
      regionCoverage: coverageOf(mask, regions[organ]),
      reference,
      drawn,
      // Where a femur is cut is a convention, not an error.
      slices: isFemur(organ) ? shared : all,
    };
  });
}

/**
 * The share of the wrongly labelled volume on the most doubtful fifth of the places, each one organ on one slice, and
 * on the fifth that is in fact the worst: no doubt can find more than that.
 */
export function errorInDoubtful(
  scores: readonly OrganScore[],
  doubts: AutoContours['doubts'],
): { found: number; most: number } {
  const places = scores.flatMap(({ slices }) => slices);
  const shareBy = (rank: (place: SliceScore) => number): number => {
    const wrong = places.toSorted((a, b) => rank(b) - rank(a)).map(({ wrongMm3 }) => wrongMm3);
    return sum(wrong.slice(0, Math.round(DOUBTFUL_SHARE * wrong.length))) / sum(wrong);
  };
  return {
    found: shareBy(({ organ, slice }) => doubts[organ]?.get(slice)?.areaMm2 ?? 0),
    most: shareBy(({ wrongMm3 }) => wrongMm3),
  };
}
