import { evenAxis, planeSize, voxelCount } from './grid';
import { resample } from './resample';
import type { Scan } from './scan';

/** No model has seen slices thinner than `THICK_MM`, and they are noisy. From `THIN_MM` on there is little to save. */
const [THIN_MM, THICK_MM] = [0.99, 1.5];
const SLICES_AT_ONCE = 16;

/** A scan of thin slices, averaged to thicker ones with the same ends. Any other scan is itself. */
export function withThickSlices(scan: Scan): Scan {
  const { z } = scan.grid;
  const spanMm = z[z.length - 1] - z[0];
  const steps = Math.round(spanMm / THICK_MM);
  if (spanMm / (z.length - 1) >= THIN_MM || steps === 0) return scan;
  const grid = { ...scan.grid, z: evenAxis(z[0], spanMm / steps, steps + 1) };
  const data = new Int16Array(new SharedArrayBuffer(2 * voxelCount(grid)));
  for (let first = 0; first < steps; first += SLICES_AT_ONCE) {
    const slab = resample(scan, { ...grid, z: grid.z.subarray(first, first + SLICES_AT_ONCE + 1) }).data;
    for (let i = 0, at = first * planeSize(grid); i < slab.length; i++) data[at++] = Math.floor(slab[i] + 0.5);
  }
  return { ...scan, grid, data };
}
