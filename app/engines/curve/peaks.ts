import { planeSize, type Grid } from '../../imaging/grid';
import type { Point } from '../../structures/loop';

export const CURVES = ['front', 'back', 'left', 'right', 'centre'] as const;

/** Where one of the distinctive curves crosses a slice. */
export interface CurvePoint {
  readonly point: Point;
  /** The heatmap's height there: near 1 where the network is sure, and near 0 beyond the organ. */
  readonly strength: number;
}

/** The points of the four curves that lie on the surface, slice by slice. */
export interface Curves {
  readonly z: Grid['z'];
  readonly points: readonly (readonly CurvePoint[])[];
}

const PEAK_SHARE = 0.7;

/** The centroid of a heatmap's top. Its pixels are `scale` times as wide as the grid's. */
function peakOf(heatmap: Float32Array, { x, y }: Grid, scale: number): CurvePoint {
  const columns = x.length / scale;
  let strength = 1e-6;
  for (let i = 0; i < heatmap.length; i++) if (heatmap[i] > strength) strength = heatmap[i];
  const middleOf = (axis: Float64Array, i: number): number => (axis[i * scale] + axis[(i + 1) * scale - 1]) / 2;
  let [total, sumX, sumY] = [1e-9, 0, 0];
  for (let i = 0; i < heatmap.length; i++) {
    const weight = heatmap[i] - PEAK_SHARE * strength;
    if (weight <= 0) continue;
    total += weight;
    sumX += weight * middleOf(x, i % columns);
    sumY += weight * middleOf(y, Math.floor(i / columns));
  }
  return { point: [sumX / total, sumY / total], strength };
}

/** For each slice of the curve sub-network's output. */
export function surfacePeaks(heatmaps: Float32Array, grid: Grid, scale: number): CurvePoint[][] {
  const size = planeSize(grid) / scale ** 2;
  return Array.from({ length: heatmaps.length / size / CURVES.length }, (_, slice) =>
    CURVES.slice(0, -1).map((_, curve) => {
      const start = (slice * CURVES.length + curve) * size;
      return peakOf(heatmaps.subarray(start, start + size), grid, scale);
    }),
  );
}
