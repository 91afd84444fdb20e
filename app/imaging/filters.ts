import { sum } from '../collections';
import { axesOf, cellWidth, firstAtOrAbove, type Axis, type Volume, type Voxels } from './grid';
import { tapsFrom, withTaps, type Taps } from './taps';
import type { Vec3 } from './vector';

/** The values that lie `share` of the way from one array's to another's. */
export function blended(from: Voxels, to: Voxels, share: number): Float32Array {
  const out = new Float32Array(from.length);
  for (let i = 0; i < out.length; i++) out[i] = from[i] + share * (to[i] - from[i]);
  return out;
}

const REACH_SIGMAS = 2.5;

function bellTaps(axis: Axis, sigmaMm: number): Taps {
  const rows = Array.from(axis, (mm, i) => {
    if (sigmaMm === 0) return { low: i, weights: [1] };
    const low = firstAtOrAbove(axis, mm - REACH_SIGMAS * sigmaMm);
    const near = axis.subarray(low, firstAtOrAbove(axis, mm + REACH_SIGMAS * sigmaMm));
    const weights = near.map((other, t) => cellWidth(axis, low + t) * Math.exp(-(((other - mm) / sigmaMm) ** 2) / 2));
    const total = sum(weights);
    return { low, weights: weights.map((weight) => weight / total) };
  });
  return tapsFrom(rows, axis.length);
}

export function gaussianBlur(volume: Volume<Float32Array>, sigmaMm: Vec3): Volume<Float32Array> {
  const [x, y, z] = axesOf(volume.grid).map((axis, a) => bellTaps(axis, sigmaMm[a]));
  return withTaps(volume, volume.grid, z, [x, y]);
}
