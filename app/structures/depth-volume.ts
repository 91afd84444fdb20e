import { cellWidth, coveringAxis, padBox, planeOf, planeSize, type Grid, type Volume } from '../imaging/grid';
import { gaussianBlur } from '../imaging/filters';
import { resample } from '../imaging/resample';
import { subtract } from '../imaging/vector';
import { clamp, range, sum } from '../collections';
import { areaMm2 } from './clipping';
import { depthField, fieldPlane } from './distance-field';
import { perimeterMm } from './loop';
import { boxOfSlices, type Slices } from './structure';

/** Voxels along the longest side at most, and across the thinnest part where their size allows. Triangles are slow without a GPU. */
const VOXELS_ACROSS = { longest: 56, thinnest: 12 };
const SPACING_MM = { least: 1.25, usual: 2.5 };
const REACH_VOXELS = 4;

/** On the middle slice: a disc's diameter, or twice a wall's thickness. */
function breadthMm(slices: Slices): number {
  const outline = [...slices.values()][slices.size >> 1];
  return (4 * areaMm2(outline)) / sum(outline.map(perimeterMm));
}

/** The structure as a smooth field on even voxels, positive inside, from which to draw its surface. */
export function depthVolume(slices: Slices, scanGrid: Grid): Volume<Float32Array> | undefined {
  const box = boxOfSlices(slices, scanGrid);
  if (!box) return undefined;
  const sidesMm = subtract(box.max, box.min);
  const spacingMm = Math.max(
    Math.max(...sidesMm) / VOXELS_ACROSS.longest,
    clamp(Math.min(...sidesMm, breadthMm(slices)) / VOXELS_ACROSS.thinnest, SPACING_MM.least, SPACING_MM.usual),
  );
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
