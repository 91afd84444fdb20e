import { mean, sum } from '../collections';
import { cellWidth, cropGrid, padBox, planeSize, unionBox, type Grid, type Volume } from '../imaging/grid';
import { rasterise } from '../structures/rasterise';
import { boxOfSlices, type Slices } from '../structures/structure';
import { volumeCc } from '../structures/volume';
import { addedPathMm } from './added-path';
import { surfaceDistances, type SurfaceDistances } from './surface-distance';

export const DEFAULT_TOLERANCE_MM = 2;

/** A figure that has no value, such as a distance to an empty structure, is NaN. */
export interface Overlap {
  readonly dice: number;
  readonly sensitivity: number;
  readonly ppv: number;
}

export interface Metrics extends Overlap {
  readonly asdMm: number;
  readonly hd95Mm: number;
  readonly surfaceDice: number;
  readonly addedPathMm: number;
  readonly referenceCc: number;
  readonly testCc: number;
}

/** He 2018, Eq. 3 and 4, with each slice weighted by its width. */
export function overlapOf(reference: Volume<Uint8Array>, test: Volume<Uint8Array>): Overlap {
  const { grid } = reference;
  let [inReference, inTest, inBoth] = [0, 0, 0];
  for (let k = 0, size = planeSize(grid); k < grid.z.length; k++) {
    const width = cellWidth(grid.z, k);
    for (let i = k * size; i < (k + 1) * size; i++) {
      inReference += width * reference.data[i];
      inTest += width * test.data[i];
      inBoth += width * (reference.data[i] & test.data[i]);
    }
  }
  return { dice: (2 * inBoth) / (inReference + inTest), sensitivity: inBoth / inReference, ppv: inBoth / inTest };
}

function percentile95({ distancesMm }: SurfaceDistances): number {
  const sorted = distancesMm.toSorted();
  const rank = 0.95 * (sorted.length - 1);
  return sorted[Math.floor(rank)] + (rank % 1) * (sorted[Math.ceil(rank)] - sorted[Math.floor(rank)]);
}

function surfaceMetrics(
  surfaces: readonly SurfaceDistances[],
  toleranceMm: number,
): Pick<Metrics, 'asdMm' | 'hd95Mm' | 'surfaceDice'> {
  const areaWithin = (reachMm: number): number =>
    sum(surfaces.map(({ distancesMm, areasMm2 }) => sum(areasMm2.filter((_, i) => distancesMm[i] <= reachMm))));
  return {
    asdMm: mean(surfaces.map(({ distancesMm }) => sum(distancesMm) / distancesMm.length)),
    hd95Mm: Math.max(...surfaces.map(percentile95)),
    surfaceDice: areaWithin(toleranceMm + 1e-4) / areaWithin(Infinity),
  };
}

/** Agreement between two structures, on the scan's voxels. `toleranceMm` applies to surface Dice and added path. */
export function compareStructures(
  reference: Slices,
  test: Slices,
  scanGrid: Grid,
  toleranceMm = DEFAULT_TOLERANCE_MM,
): Metrics {
  const boxes = [reference, test].flatMap((slices) => boxOfSlices(slices, scanGrid) ?? []);
  // A spare slice at each end keeps the end slices' true widths.
  const spareMm = 2 * Math.max(...scanGrid.z.map((_, k) => cellWidth(scanGrid.z, k)));
  const grid = cropGrid(
    scanGrid,
    padBox(boxes.length > 0 ? boxes.reduce(unionBox) : { min: [0, 0, 0], max: [0, 0, 0] }, [2, 2, spareMm]),
  );
  const [wanted, got] = [rasterise(reference, scanGrid, grid), rasterise(test, scanGrid, grid)];
  return {
    ...overlapOf(wanted, got),
    ...surfaceMetrics(surfaceDistances(wanted, got), toleranceMm),
    addedPathMm: addedPathMm(reference, test, toleranceMm),
    referenceCc: volumeCc(reference, scanGrid),
    testCc: volumeCc(test, scanGrid),
  };
}
