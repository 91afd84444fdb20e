import { gaussianBlur } from '../imaging/filters';
import { cellWidth, indicesWithin, nearestIndex, planeOf, type Grid, type Volume } from '../imaging/grid';
import { densified, type Outline } from '../structures/loop';
import { isFemur, type Organ } from '../structures/organs';
import { rasterise } from '../structures/rasterise';
import type { Slices } from '../structures/structure';

export interface SliceDoubt {
  /** The area that is expected to be wrong. A slice just beyond the organ's end has some too. */
  readonly areaMm2: number;
  /** Points along the outline: x, y, and by how many millimetres it may be off there. */
  readonly spots: Float32Array;
}

/** By slice. */
export type Doubt = ReadonlyMap<number, SliceDoubt>;

/** This share of the slices counts as doubtful. */
export const DOUBTFUL_SHARE = 0.2;
export const SPOT_STEP_MM = 2.5;
const SPREAD_MM = 2.5;
const LEAST_AREA_MM2 = 20;
/** Far from an organ, faint probabilities would add up to a large area. */
const FAINT = 0.1;
/** An organ that is doubtful on one slice is so on its neighbours too. */
const NEIGHBOUR_REACH_MM = 15;
/** Bone is drawn far better than its blurred probabilities suggest. */
const BONE_SHARE = 0.35;

function addStrays(strays: Float32Array, probability: Float32Array, inside: Uint8Array, share: number): void {
  for (let i = 0; i < strays.length; i++) {
    const stray = Math.abs(probability[i] - inside[i]);
    if (stray > FAINT) strays[i] += share * stray;
  }
}

function spotsAlong(outline: Outline, spread: Float32Array, grid: Grid): Float32Array {
  const points = outline.flatMap((loop) => densified(loop, SPOT_STEP_MM));
  const spots = new Float32Array(3 * points.length);
  points.forEach(([x, y], i) => {
    const height = spread[nearestIndex(grid.y, y) * grid.x.length + nearestIndex(grid.x, x)];
    // A band of full doubt that is w wide blurs to a height of w over this.
    spots.set([x, y, Math.sqrt(2 * Math.PI) * SPREAD_MM * height], 3 * i);
  });
  return spots;
}

/**
 * How far several probabilities, all on one grid, stray from the contours: that is large where each is unsure and where
 * they disagree. `whole` is the organ before any cut that was made on purpose; a slice that such a cut took has no doubt.
 */
export function doubtOf(
  organ: Organ,
  slices: Slices,
  whole: Slices,
  opinions: readonly Volume<Float32Array>[],
  scanGrid: Grid,
): Doubt {
  const { grid } = opinions[0];
  const inside = rasterise(whole, scanGrid, grid).data;
  const strays = { grid, data: new Float32Array(inside.length) };
  for (const { data } of opinions) addStrays(strays.data, data, inside, 1 / opinions.length);
  const spread = gaussianBlur(strays, [SPREAD_MM, SPREAD_MM, 0]);
  const pixelMm2 = cellWidth(grid.x) * cellWidth(grid.y) * (isFemur(organ) ? BONE_SHARE : 1);
  const areas = grid.z.map((_, k) => planeOf(strays, k).reduce((a, b) => a + b) * pixelMm2);
  const carried = grid.z.map((zMm) =>
    Math.max(...areas.map((area, other) => area * Math.exp(-Math.abs(grid.z[other] - zMm) / NEIGHBOUR_REACH_MM))),
  );
  const lowest = slices.size < whole.size ? Math.min(...slices.keys()) : 0;
  return new Map(
    indicesWithin(scanGrid.z, grid.z).flatMap((slice): [number, SliceDoubt][] => {
      const k = nearestIndex(grid.z, scanGrid.z[slice]);
      if (carried[k] < LEAST_AREA_MM2 || slice < lowest) return [];
      return [[slice, { areaMm2: carried[k], spots: spotsAlong(slices.get(slice) ?? [], planeOf(spread, k), grid) }]];
    }),
  );
}
