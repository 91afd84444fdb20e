import { nextCorner, type Mesh } from './mesh';

const SHRINK = 0.6;
const SWELL = -0.62;

/** Taubin's smoothing (1995): each pass shrinks and then swells, which keeps the volume. Folds only shrink, and so go. */
export function smoothed({ points, triangles }: Mesh, passes: number, isFolded?: Uint8Array): Mesh {
  const moved = points.slice();
  const sums = new Float64Array(points.length);
  const valences = new Int32Array(points.length / 3);
  for (const vertex of triangles) valences[vertex]++;
  for (let half = 0; half < 2 * passes; half++) {
    sums.fill(0);
    for (let corner = 0; corner < triangles.length; corner++) {
      const own = 3 * triangles[corner];
      const neighbour = 3 * triangles[nextCorner(corner)];
      sums[own] += moved[neighbour];
      sums[own + 1] += moved[neighbour + 1];
      sums[own + 2] += moved[neighbour + 2];
    }
    for (let v = 0; v < valences.length; v++) {
      const share = half % 2 === 0 || isFolded?.[v] ? SHRINK : SWELL;
      for (let i = 3 * v; i < 3 * v + 3; i++) moved[i] += share * (sums[i] / valences[v] - moved[i]);
    }
  }
  return { points: moved, triangles };
}
