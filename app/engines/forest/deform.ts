import { clamp } from '../../collections';
import { cellWidth } from '../../imaging/grid';
import { Probe } from '../../imaging/probe';
import { transformedTowards } from '../../meshes/fit';
import { normalsOf, type Mesh } from '../../meshes/mesh';
import { rebuilt } from '../../meshes/rebuild';
import { remeshed } from '../../meshes/remesh';
import { smoothed } from '../../meshes/smooth';
import { Winding } from '../../meshes/winding';
import { CHANNELS, LIKELIHOOD, MIDDLE, mmPerCode, type Field } from './field';
import type { ForestPlan } from './plan';

/** Where each vertex would go by itself. */
export type Guide = (points: Float64Array, normals: Float64Array) => Float64Array;
export type Deformation = Pick<ForestPlan, 'iterations' | 'smoothingPasses'>;

/** The likelihoods between which the push takes over from the displacement. */
const [PUSH_FROM, PUSH_FULL] = [0.4, 0.9];
const SETTLED_MM = 0.1;
/** Longer steps let neighbouring vertices pass each other. */
const LONGEST_STEP_EDGES = 0.4;
/** A vertex whose mean normal is shorter than this lies on the rim of a fold. */
const CREASE = 0.6;
/** A point this far along a vertex's normal is clear of its own triangles. */
const CLEAR_MM = 0.1;

/**
 * Follows the displacements. They point to the nearest boundary, so they never lead a surface along a tube or into a
 * bulge, and an unsure forest's point inward. Where the organ is likely, `inflation` puts an outward push in their place.
 */
export function fieldGuide(field: Field, inflation: number, confidence = 1): Guide {
  const { grid, data, core } = field;
  const [probe, codeMm, pushMm] = [new Probe(grid), mmPerCode(field), cellWidth(grid.x)];
  const certain = 255 * confidence;
  return (points, normals) => {
    const moved = points.map((mm, i) => clamp(mm, core.min[i % 3], core.max[i % 3]));
    for (let i = 0; i < moved.length; i += 3) {
      probe.moveTo(moved[i], moved[i + 1], moved[i + 2]);
      const likelihood = probe.read(data, CHANNELS, LIKELIHOOD) / certain;
      const inside = inflation * clamp((likelihood - PUSH_FROM) / (PUSH_FULL - PUSH_FROM), 0, 1);
      for (let axis = 0; axis < 3; axis++) {
        const displacementMm = codeMm * (probe.read(data, CHANNELS, axis) - MIDDLE);
        moved[i + axis] += (1 - inside) * displacementMm + inside * pushMm * normals[i + axis];
      }
    }
    return moved;
  };
}

/** Moves each vertex towards its goal. One in a fold or under another part of the mesh is only smoothed, so folds go. */
export function deformStep(mesh: Mesh, guide: Guide, edgeMm: number, smoothingPasses: number): Mesh {
  const { points, triangles } = mesh;
  const [normals, winding] = [normalsOf(mesh), new Winding(mesh, edgeMm)];
  const [moved, isFolded] = [guide(points, normals), new Uint8Array(points.length / 3)];
  for (let v = 0, x = 0, y = 1, z = 2; x < points.length; v++, x += 3, y += 3, z += 3) {
    const isCrease = normals[x] ** 2 + normals[y] ** 2 + normals[z] ** 2 < CREASE ** 2;
    isFolded[v] = Number(
      isCrease ||
        winding.at(
          points[x] + CLEAR_MM * normals[x],
          points[y] + CLEAR_MM * normals[y],
          points[z] + CLEAR_MM * normals[z],
        ) !== 0,
    );
    const lengthMm = Math.sqrt((moved[x] - points[x]) ** 2 + (moved[y] - points[y]) ** 2 + (moved[z] - points[z]) ** 2);
    const share = isFolded[v] ? 0 : Math.min((LONGEST_STEP_EDGES * edgeMm) / lengthMm, 1);
    for (let i = x; i <= z; i++) moved[i] = points[i] + share * (moved[i] - points[i]);
  }
  return remeshed(smoothed({ points: moved, triangles }, smoothingPasses, isFolded), edgeMm);
}

export function deformFreely(start: Mesh, guide: Guide, edgeMm: number, plan: Deformation): Mesh {
  let mesh = start;
  for (let iteration = 1; iteration <= plan.iterations; iteration++) {
    mesh = deformStep(mesh, guide, edgeMm, plan.smoothingPasses);
    // Lobes that have grown together leave a wall between them, which no local edit removes.
    if (iteration === plan.iterations >> 1) mesh = rebuilt(mesh, edgeMm);
  }
  return mesh;
}

/** Gao 2016, Algorithm 1. */
export function deformHierarchically(start: Mesh, guide: Guide, edgeMm: number, plan: Deformation): Mesh {
  let mesh = start;
  for (const kind of ['translation', 'rigid', 'affine'] as const) {
    for (let iteration = 0, isSettled = false; iteration < plan.iterations && !isSettled; iteration++) {
      const points = transformedTowards(mesh.points, guide(mesh.points, normalsOf(mesh)), kind);
      isSettled = mesh.points.every((mm, i) => Math.abs(mm - points[i]) < SETTLED_MM);
      mesh = { ...mesh, points };
    }
  }
  return deformFreely(mesh, guide, edgeMm, plan);
}
