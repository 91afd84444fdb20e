import { CLASSES, classOf, type OrganClass, type Plan } from '../engines/curve/plan';
import { componentAbove, findComponents, type Component } from '../imaging/components';
import {
  axesOf,
  boxOf,
  cellWidth,
  clipBox,
  coveringGrid,
  evenAxis,
  nearestIndex,
  padBox,
  voxelCount,
  type Grid,
} from '../imaging/grid';
import { resample } from '../imaging/resample';
import { subtract, vector, type Vec3 } from '../imaging/vector';
import { FEMURS, ORGANS, type Organ } from '../structures/organs';
import { curveHeatmaps } from './curves';
import { withEmptiedBladder } from './emptied-bladder';
import type { LabelledCase } from './labelled-case';

/** What the trainer needs to know of a sample. Vectors are x, y, z; positions count from the first voxel. */
export interface SampleHeader {
  readonly name: string;
  readonly stage: 'coarse' | OrganClass;
  readonly weight: number;
  readonly size: Vec3;
  readonly spacingMm: Vec3;
  /** For each class and slice, whether its mask is known. */
  readonly known: boolean[][];
  readonly organs: { kind: OrganClass; minMm: Vec3; maxMm: Vec3 }[];
  /** The scan was stored with a narrow range of densities. */
  readonly isClipped: boolean;
}

export interface Sample {
  readonly header: SampleHeader;
  readonly image: Int16Array;
  /** A soft mask for each class and then, for a fine sample, the five curves. Each runs from 0 to 255. */
  readonly targets: readonly Uint8Array[];
}

const REGION_MARGIN_MM: Vec3 = [55, 55, 30];
const SHAFT_BEYOND_LENGTH_MM = 20;

const organsOf = (kind: OrganClass): readonly Organ[] => (kind === 'Femur' ? FEMURS : [kind]);

export function organBodies({ labels }: LabelledCase): Map<Organ, Component> {
  return new Map(
    [...labels].flatMap(([organ, label]) =>
      findComponents(label.mask, 0)
        .slice(0, 1)
        .map((body) => [organ, body]),
    ),
  );
}

function sampleOn(
  grid: Grid,
  source: LabelledCase,
  stage: SampleHeader['stage'],
  name: string,
  bodies: Map<Organ, Component>,
): Sample {
  const origin = boxOf(grid).min;
  const softMask = (kind: OrganClass): Uint8Array => {
    const mask = new Uint8Array(voxelCount(grid));
    for (const label of organsOf(kind).flatMap((organ) => source.labels.get(organ) ?? [])) {
      const { data } = resample(label.mask, grid);
      for (let i = 0; i < data.length; i++) mask[i] = Math.max(mask[i], 255 * data[i] + 0.5);
    }
    return mask;
  };
  const image = Int16Array.from(resample(source.scan, grid).data, Math.round);
  return {
    header: {
      name,
      stage,
      weight: source.weight,
      size: vector((a) => axesOf(grid)[a].length),
      spacingMm: vector((a) => cellWidth(axesOf(grid)[a])),
      known: CLASSES.map((kind) =>
        Array.from(grid.z, (zMm) => organsOf(kind).every((organ) => source.labels.get(organ)?.isKnownAt(zMm))),
      ),
      organs: [...bodies].map(([organ, { box }]) => ({
        kind: classOf(organ),
        minMm: subtract(box.min, origin),
        maxMm: subtract(box.max, origin),
      })),
      isClipped: !source.scan.data.some((hounsfield) => hounsfield < -500),
    },
    image,
    targets: CLASSES.map(softMask),
  };
}

/** Planes on the scan's own slices where these are 1.5 or 3 mm apart, so that labels are not blurred twice. */
function fineGrid(source: Grid, body: Component, plan: Plan): Grid {
  const box = clipBox(padBox(body.box, REGION_MARGIN_MM), boxOf(source));
  const first = nearestIndex(source.z, box.min[2]);
  const stepMm = cellWidth(source.z, first) < 2.25 ? 1.5 : 3;
  const z = evenAxis(source.z[first], stepMm, Math.floor((box.max[2] - source.z[first]) / stepMm) + 1);
  return { ...coveringGrid(box, plan.fine.spacingMm), z };
}

/** The whole scan for the coarse network, and a region around each organ for the fine ones. */
function* samplesOfOrgans(source: LabelledCase, plan: Plan, organs: readonly Organ[]): Generator<Sample> {
  const { grid } = source.scan;
  const bodies = organBodies(source);
  for (const femur of FEMURS) {
    const body = bodies.get(femur);
    if (body)
      bodies.set(femur, componentAbove(body, grid, body.box.max[2] - plan.femurLengthMm - SHAFT_BEYOND_LENGTH_MM));
  }
  yield sampleOn(coveringGrid(boxOf(grid), plan.coarse.spacingMm), source, 'coarse', `${source.name}.coarse`, bodies);
  for (const [organ, label] of source.labels) {
    const body = bodies.get(organ);
    if (!body || !organs.includes(organ)) continue;
    const region = fineGrid(grid, body, plan);
    const sample = sampleOn(region, source, classOf(organ), `${source.name}.${organ}`, new Map([[organ, body]]));
    yield {
      ...sample,
      targets: [...sample.targets, curveHeatmaps(resample(label.mask, region), plan.fine.curveSigmaMm)],
    };
  }
}

/** A case's samples and, given a seed, those of a copy with its bladder emptied. */
export function* samplesOf(source: LabelledCase, plan: Plan, emptyingSeed?: number): Generator<Sample> {
  yield* samplesOfOrgans(source, plan, ORGANS);
  const emptied = emptyingSeed === undefined ? undefined : withEmptiedBladder(source, emptyingSeed);
  if (emptied) yield* samplesOfOrgans(emptied, plan, ['Bladder']);
}
