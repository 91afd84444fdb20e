import { cellWidth, coveringAxis, padBox, planeOf, planeSize, type Grid, type Volume } from '../imaging/grid';
import { gaussianBlur } from '../imaging/filters';
import { resample } from '../imaging/resample';
import { range } from '../collections';
import { depthField, fieldPlane } from './distance-field';
import { boxOfSlices, type Slices } from './structure';

const VOXELS_ACROSS = 56;
const REACH_VOXELS = 4;

/** The structure as a smooth field on even voxels, positive inside, from which to draw its surface. */
export function depthVolume(slices: Slices, scanGrid: Grid): Volume<Float32Array> | undefined {
  const box = boxOfSlices(slices, scanGrid);
  if (!box) return undefined;
  const spacingMm = Math.max(1.25, ...box.max.map((mm, a) => (mm - box.min[a]) / VOXELS_ACROSS));
  const plane = fieldPlane(padBox(box, spacingMm), spacingMm);
  const [first, last] = [Math.min(...slices.keys()), Math.max(...slices.keys())];
  // Thin slices hold more than these voxels can show.
  const step = Math.max(Math.floor(spacingMm / cellWidth(scanGrid.z, first)), 1);
  const used = range(first, last + 1).filter((slice) => (slice - first) % step === 0 || slice === last);
  const [bottomMm, topMm] = [box.min[2] - cellWidth(scanGrid.z, first), box.max[2] + cellWidth(scanGrid.z, last)];
  const z = Float64Array.of(bottomMm, ...used.map((slice) => scanGrid.z[slice]), topMm);
  const reachMm = REACH_VOXELS * spacingMm;
  const depths = { grid: { ...plane, z }, data: new Float32Array(planeSize(plane) * z.length).fill(-reachMm) };
  used.forEach((slice, k) => planeOf(depths, k + 1).set(depthField(slices.get(slice) ?? [], plane, reachMm)));
  const even = resample(depths, { ...plane, z: coveringAxis(bottomMm - spacingMm, topMm + spacingMm, spacingMm) });
  return gaussianBlur(even, [0, 0, 1.2]);
}
