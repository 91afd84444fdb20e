import { range } from '../../collections';
import { findComponents } from '../../imaging/components';
import { blended, gaussianBlur } from '../../imaging/filters';
import {
  boxOf,
  cellWidth,
  clipBox,
  cropAxis,
  evenAxis,
  planeOf,
  planeSize,
  voxelCount,
  type Axis,
  type Box,
  type Grid,
  type Volume,
} from '../../imaging/grid';
import { resample } from '../../imaging/resample';
import type { Scan } from '../../imaging/scan';
import { vector, type Vec3 } from '../../imaging/vector';
import type { Network } from '../engine';
import type { CoarseMaps } from './coarse';
import { surfacePeaks, type CurvePoint, type Curves } from './peaks';
import type { OrganClass, Plan } from './plan';

export interface FineJob {
  readonly scan: Scan;
  readonly maps: CoarseMaps;
  readonly plan: Plan;
  readonly kind: OrganClass;
  readonly network: Network;
  /** Called between runs of the network, with the share of the region that is done. */
  readonly onProgress: (fraction: number) => void;
}

export interface FineResult {
  readonly probability: Volume<Float32Array>;
  /** The probabilities that went into it, on the same grid. */
  readonly opinions: readonly Volume<Float32Array>[];
  readonly curves: Curves;
}

const SLICES_PER_RUN = 4;
/** Thinner slices than this are run only every so often, and interpolated between. */
const LEAST_STEP_MM = 2;
const SMOOTHING_MM: Vec3 = [1, 1, 1.8];
const GROWTH_MM = 24;
const MOST_GROWTHS = 3;

/** All regions share one lattice, so that their votes line up. */
function latticeAxis(minMm: number, maxMm: number, plan: Plan): Axis {
  const { spacingMm, segmentationWidths, curveWidths, curveScale } = plan.fine;
  const multiple = Math.max(2 ** (segmentationWidths.length - 1), curveScale * 2 ** (curveWidths.length - 1));
  const count = Math.ceil(((maxMm - minMm) / spacingMm + 1) / multiple) * multiple;
  return evenAxis(Math.round((minMm + maxMm) / 2 / spacingMm - (count - 1) / 2) * spacingMm, spacingMm, count);
}

function regionGrid(scan: Grid, region: Box, plan: Plan): Grid {
  const { min, max } = clipBox(region, boxOf(scan));
  return {
    x: latticeAxis(min[0], max[0], plan),
    y: latticeAxis(min[1], max[1], plan),
    z: cropAxis(scan.z, min[2], max[2]),
  };
}

function thinned(z: Axis): Axis {
  const step = Math.ceil(LEAST_STEP_MM / cellWidth(z, z.length >> 1) - 0.01);
  return z.filter((_, k) => k % step === 0);
}

function interleave(channels: readonly Volume<Float32Array>[], slices: readonly number[]): Float32Array {
  const size = planeSize(channels[0].grid);
  const data = new Float32Array(slices.length * channels.length * size);
  slices
    .flatMap((k) => channels.map((channel) => planeOf(channel, k)))
    .forEach((plane, i) => {
      data.set(plane, i * size);
    });
  return data;
}

/** Turns the background's probability into that of any organ but this one. */
function leaveOthers(background: Float32Array, own: Float32Array): void {
  for (let i = 0; i < own.length; i++) background[i] = Math.max(1 - background[i] - own[i], 0);
}

async function runOn(region: Grid, { scan, maps, plan, kind, network, onProgress }: FineJob): Promise<FineResult> {
  const grid = { ...region, z: thinned(region.z) };
  const { slices, sliceStepMm } = plan.fine;
  const offsetsMm = range(0, slices).map((s) => (s - (slices - 1) / 2) * sliceStepMm);
  const reachMm = offsetsMm[slices - 1] + 2 * cellWidth(grid.z);
  const stack = resample(scan, {
    ...grid,
    z: cropAxis(scan.grid.z, grid.z[0] - reachMm, grid.z[grid.z.length - 1] + reachMm),
  });
  const images = offsetsMm.map((offset) => resample(stack, { ...grid, z: grid.z.map((mm) => mm + offset) }));
  const own = resample(maps[kind], grid);
  const others = resample(maps.Background, grid);
  leaveOthers(others.data, own.data);

  const data = new Float32Array(voxelCount(grid));
  const points: CurvePoint[][] = [];
  for (let first = 0; first < grid.z.length; first += SLICES_PER_RUN) {
    onProgress(first / grid.z.length);
    const batch = range(first, Math.min(first + SLICES_PER_RUN, grid.z.length));
    const shape = (channels: number): number[] => [batch.length, channels, grid.y.length, grid.x.length];
    const [output, heatmaps] = await network({
      slices: { shape: shape(slices), data: interleave(images, batch) },
      priors: { shape: shape(2), data: interleave([own, others], batch) },
    });
    data.set(output, first * planeSize(grid));
    points.push(...surfacePeaks(heatmaps, grid, plan.fine.curveScale));
  }
  const [fine, coarse] = [{ grid, data }, own].map((each) =>
    grid.z.length < region.z.length ? resample(each, region) : each,
  );
  const curves = { z: grid.z, points };
  // The coarse network sees further, so it knows better where a soft organ ends. Bone needs no such help.
  if (kind === 'Femur') return { probability: fine, opinions: [fine], curves };
  const blend = blended(fine.data, coarse.data, plan.coarseShare);
  return { probability: gaussianBlur({ ...fine, data: blend }, SMOOTHING_MM), opinions: [fine, coarse], curves };
}

/** The region, grown on each side where the organ touches it and the scan goes on. A femur's shaft is cut on purpose. */
function grownRegion(probability: Volume<Float32Array>, { scan, kind, plan }: FineJob): Box | undefined {
  const organ = findComponents(probability, Math.min(plan.threshold, 0.5)).at(0)?.box;
  if (!organ) return undefined;
  const [region, limit] = [boxOf(probability.grid), boxOf(scan.grid)];
  const low = vector((a) =>
    Number(organ.min[a] === region.min[a] && region.min[a] > limit.min[a] && !(kind === 'Femur' && a === 2)),
  );
  const high = vector((a) => Number(organ.max[a] === region.max[a] && region.max[a] < limit.max[a]));
  if (![...low, ...high].some(Boolean)) return undefined;
  return {
    min: vector((a) => region.min[a] - low[a] * GROWTH_MM),
    max: vector((a) => region.max[a] + high[a] * GROWTH_MM),
  };
}

/** Stage 2 (He 2018, III-B): one organ's probability on the scan's slices within its region, if it has any. */
export async function segmentFinely(region: Box, job: FineJob): Promise<FineResult | undefined> {
  for (let growths = 0, box = region; ; growths++) {
    const grid = regionGrid(job.scan.grid, box, job.plan);
    if (grid.z.length === 0) return undefined;
    const result = await runOn(grid, job);
    const grown = growths < MOST_GROWTHS && grownRegion(result.probability, job);
    if (!grown) return result;
    box = grown;
  }
}
