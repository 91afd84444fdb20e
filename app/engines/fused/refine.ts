import { clamp } from '../../collections';
import { boxOf, coveringGrid, firstAtOrAbove, nearestIndex, padBox, planeSize, type Volume } from '../../imaging/grid';
import { Probe } from '../../imaging/probe';
import { resample } from '../../imaging/resample';
import type { Mesh } from '../../meshes/mesh';
import { skinOf } from '../../meshes/rebuild';
import type { Finding } from '../curve/engine';
import type { Curves } from '../curve/peaks';
import { deformStep, fieldGuide, type Guide } from '../forest/deform';
import { confidenceOf, type Field } from '../forest/field';

/** What moves one organ's mesh. docs/fused-engine.md explains the weights. */
export interface Evidence extends Pick<Finding, 'margin' | 'box'> {
  readonly curves?: Curves;
  readonly field?: Field;
}

export const SOFT = { boundary: 8, curves: 0.3, forest: 0.3, edgeMm: 3.2, iterations: 4, smoothingPasses: 2 };
/** The forest finds bone's edge better than the network does, and a femur has no one front or side for a curve to mark. */
export const BONE = { ...SOFT, curves: 0, forest: 4, edgeMm: 3.6 };

const SAMPLING_MM = 1.5;
const PAD_MM = 9;
/** A boundary vaguer than this, in probability a millimetre, still holds the mesh this firmly. */
const LEAST_SLOPE = 0.04;
const CURVE_REACH_MM = 5;
const LEAST_CURVE_STRENGTH = 0.3;

/** On an even grid whose faces are all outside, so that an organ which the scan cuts closes beyond the last slice. */
function closed({ margin, box }: Evidence, spacingMm: number): Volume<Float32Array> {
  const even = resample(margin, coveringGrid(padBox(box, PAD_MM), spacingMm));
  const { grid, data } = even;
  const [columns, rows] = [grid.x.length, grid.y.length];
  const { min, max } = padBox(boxOf(margin.grid), PAD_MM / 2);
  data.fill(-1, 0, Math.max(firstAtOrAbove(grid.z, min[2]), 1) * planeSize(grid));
  data.fill(-1, Math.min(firstAtOrAbove(grid.z, max[2]), grid.z.length - 1) * planeSize(grid));
  for (let row = 0; row < rows * grid.z.length; row++) {
    if (row % rows === 0 || row % rows === rows - 1) data.fill(-1, row * columns, (row + 1) * columns);
    data[row * columns] = data[(row + 1) * columns - 1] = -1;
  }
  return even;
}

/**
 * Each vertex moves along its normal to the weighted mean of three goals. The network's weight is its boundary's
 * sharpness, so the curves and the forest decide only where it is unsure.
 */
function fusedGuide(evidence: Evidence, weights: typeof SOFT): Guide {
  const [{ curves, field }, { grid, data }] = [evidence, closed(evidence, SAMPLING_MM)];
  const probe = new Probe(grid);
  const confidence = field ? confidenceOf(field) : 0;
  const forest = field && fieldGuide(field, 1, confidence);
  return (points, normals) => {
    const goals = forest?.(points, normals) ?? points;
    const moved = points.slice();
    for (let i = 0; i < points.length; i += 3) {
      const [x, y, z, nx, ny, nz] = [
        points[i],
        points[i + 1],
        points[i + 2],
        normals[i],
        normals[i + 1],
        normals[i + 2],
      ];
      const marginAt = (mm: number): number => probe.moveTo(x + mm * nx, y + mm * ny, z + mm * nz).read(data);
      const slope = Math.max((marginAt(-SAMPLING_MM) - marginAt(SAMPLING_MM)) / (2 * SAMPLING_MM), LEAST_SLOPE);
      const forestMm = (goals[i] - x) * nx + (goals[i + 1] - y) * ny + (goals[i + 2] - z) * nz;
      let pull = weights.boundary * marginAt(0) + weights.forest * confidence * forestMm;
      let weight = weights.boundary * slope + weights.forest * confidence;
      for (const { point, strength } of curves?.points[nearestIndex(curves.z, z)] ?? []) {
        const [dx, dy] = [point[0] - x, point[1] - y];
        const share = weights.curves * Math.exp(-(dx * dx + dy * dy) / (2 * CURVE_REACH_MM ** 2));
        const trust = share * clamp((strength - LEAST_CURVE_STRENGTH) / (1 - LEAST_CURVE_STRENGTH), 0, 1);
        pull += trust * (dx * nx + dy * ny);
        weight += trust;
      }
      for (let axis = 0; axis < 3; axis++) moved[i + axis] += (pull / weight) * normals[i + axis];
    }
    return moved;
  };
}

/** Starts a mesh on the network's result and refines it. Gives nothing for an organ too thin to hold one. */
export function refineMesh(evidence: Evidence, weights = SOFT): Mesh | undefined {
  const { edgeMm, iterations, smoothingPasses } = weights;
  const guide = fusedGuide(evidence, weights);
  let mesh = skinOf(closed(evidence, 1.3 * edgeMm), 0);
  for (let i = 0; mesh && i < iterations; i++) mesh = deformStep(mesh, guide, edgeMm, smoothingPasses);
  return mesh;
}
