import { cellWidth, firstAtOrAbove, type Axis, type Volume } from './grid';
import type { Vec3 } from './vector';

function blurAlong(data: Float32Array, axis: Axis, stride: number, sigmaMm: number): Float32Array {
  if (sigmaMm === 0) return data;
  const out = new Float32Array(data.length);
  const kernels = Array.from(axis, (mm) => {
    const first = firstAtOrAbove(axis, mm - 2.5 * sigmaMm);
    const near = axis.subarray(first, firstAtOrAbove(axis, mm + 2.5 * sigmaMm));
    const weights = near.map((other, t) => cellWidth(axis, first + t) * Math.exp(-(((other - mm) / sigmaMm) ** 2) / 2));
    const total = weights.reduce((a, b) => a + b);
    return { first, weights: weights.map((weight) => weight / total) };
  });
  for (let block = 0; block < data.length; block += axis.length * stride) {
    for (let i = 0; i < axis.length; i++) {
      const { first, weights } = kernels[i];
      for (let s = 0; s < stride; s++) {
        let value = 0;
        for (let t = 0, at = block + first * stride + s; t < weights.length; t++, at += stride)
          value += weights[t] * data[at];
        out[block + i * stride + s] = value;
      }
    }
  }
  return out;
}

export function gaussianBlur({ grid, data }: Volume<Float32Array>, sigmaMm: Vec3): Volume<Float32Array> {
  const alongX = blurAlong(data, grid.x, 1, sigmaMm[0]);
  const alongY = blurAlong(alongX, grid.y, grid.x.length, sigmaMm[1]);
  return { grid, data: blurAlong(alongY, grid.z, grid.x.length * grid.y.length, sigmaMm[2]) };
}
