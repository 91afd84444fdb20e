import { CURVES } from '../engines/curve/peaks';
import { planeOf, planeSize, voxelCount, type Grid, type Volume } from '../imaging/grid';
import type { Point } from '../structures/loop';

/** Along a flat side the single outermost pixel is arbitrary, so all within this depth of it are averaged. */
const EXTREME_DEPTH_MM = 1.5;

function meanPoint(points: readonly Point[]): Point {
  const total = points.reduce((a, b) => [a[0] + b[0], a[1] + b[1]]);
  return [total[0] / points.length, total[1] / points.length];
}

/** One slice's points on the five distinctive curves (He 2018, III-B1), in the order of `CURVES`. */
export function curvePoints(plane: Float32Array, { x, y }: Pick<Grid, 'x' | 'y'>): Point[] {
  const inside: Point[] = [];
  plane.forEach((share, index) => {
    if (share >= 0.5) inside.push([x[index % x.length], y[Math.floor(index / x.length)]]);
  });
  if (inside.length === 0) return [];
  const extreme = (axis: 0 | 1, sign: number): Point => {
    const furthest = inside.reduce((most, point) => Math.max(most, sign * point[axis]), -Infinity);
    return meanPoint(inside.filter((point) => sign * point[axis] >= furthest - EXTREME_DEPTH_MM));
  };
  return [extreme(1, -1), extreme(1, 1), extreme(0, 1), extreme(0, -1), meanPoint(inside)];
}

/** A Gaussian around each curve's point on each slice, from 0 to 255, one curve after another. */
export function curveHeatmaps(mask: Volume<Float32Array>, sigmaMm: number): Uint8Array {
  const { grid } = mask;
  const heatmaps = new Uint8Array(CURVES.length * voxelCount(grid));
  const gaussian = (offsetMm: number): number => Math.exp(-(offsetMm ** 2) / (2 * sigmaMm ** 2));
  grid.z.forEach((_, k) => {
    curvePoints(planeOf(mask, k), grid).forEach(([centreX, centreY], curve) => {
      const across = grid.x.map((x) => 255 * gaussian(x - centreX));
      let index = curve * voxelCount(grid) + k * planeSize(grid);
      for (const down of grid.y.map((y) => gaussian(y - centreY))) {
        for (const value of across) heatmaps[index++] = value * down + 0.5;
      }
    });
  });
  return heatmaps;
}
