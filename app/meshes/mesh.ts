import type { Box } from '../imaging/grid';
import { vector } from '../imaging/vector';

/** A closed surface. Seen from outside, each triangle's corners run anticlockwise. */
export interface Mesh {
  /** x, y and z of each vertex, in millimetres. */
  readonly points: Float64Array;
  readonly triangles: Int32Array;
}

/** The corners that follow and precede a corner in its triangle. */
export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
export const previousCorner = (corner: number): number => (corner % 3 === 0 ? corner + 2 : corner - 1);

export function boxOfMesh({ points }: Mesh): Box {
  const extreme = (axis: number, sign: number): number => {
    let most = -Infinity;
    for (let i = axis; i < points.length; i += 3) most = Math.max(most, sign * points[i]);
    return sign * most;
  };
  return { min: vector((a) => extreme(a, -1)), max: vector((a) => extreme(a, 1)) };
}

/** The mesh stretched and moved to fill a box. */
export function fittedTo(mesh: Mesh, to: Box): Mesh {
  const from = boxOfMesh(mesh);
  const points = mesh.points.map((mm, i) => {
    const a = i % 3;
    return to.min[a] + ((mm - from.min[a]) / (from.max[a] - from.min[a])) * (to.max[a] - to.min[a]);
  });
  return { ...mesh, points };
}

/** The mean of the outward normals around each vertex. Its length is 1 where the surface is flat, and 0 on a fold. */
export function normalsOf({ points, triangles }: Mesh): Float64Array {
  const normals = new Float64Array(points.length);
  const areas = new Float64Array(points.length / 3);
  const normal = new Float64Array(3);
  for (let t = 0; t < triangles.length; t += 3) {
    const a = 3 * triangles[t];
    const b = 3 * triangles[t + 1];
    const c = 3 * triangles[t + 2];
    for (let axis = 0, u = 1, v = 2; axis < 3; u = v, v = axis++) {
      normal[axis] =
        (points[b + u] - points[a + u]) * (points[c + v] - points[a + v]) -
        (points[b + v] - points[a + v]) * (points[c + u] - points[a + u]);
    }
    const area = Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2);
    for (let corner = t; corner < t + 3; corner++) {
      for (let axis = 0; axis < 3; axis++) normals[3 * triangles[corner] + axis] += normal[axis];
      areas[triangles[corner]] += area;
    }
  }
  for (let i = 0; i < normals.length; i++) normals[i] /= areas[(i / 3) | 0] || 1;
  return normals;
}
