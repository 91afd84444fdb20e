import { firstAtOrAbove, type Axis } from '../imaging/grid';
import { woundAround } from '../structures/clipping';
import type { Loop } from '../structures/loop';
import { slicesFrom, type Slices } from '../structures/structure';
import { withoutHolesOrSpecks } from '../structures/tidy';
import { nextCorner, type Mesh } from './mesh';

/** For each edge that crosses a plane, the next one around the contour. An edge is `lower * vertexCount + upper`. */
type Links = Map<number, number>;

function loopsOf(links: Links, { points }: Mesh, zMm: number): Loop[] {
  const count = points.length / 3;
  const loops: Loop[] = [];
  for (const start of links.keys()) {
    const loop: number[] = [];
    for (let edge = start, next = links.get(edge); next !== undefined; edge = next, next = links.get(edge)) {
      links.delete(edge);
      const [lower, upper] = [3 * Math.floor(edge / count), 3 * (edge % count)];
      const share = (zMm - points[lower + 2]) / (points[upper + 2] - points[lower + 2]);
      for (const axis of [0, 1])
        loop.push(points[lower + axis] + share * (points[upper + axis] - points[lower + axis]));
    }
    loops.push(Float64Array.from(loop));
  }
  return loops;
}

/** The mesh's contours on each slice. Where it has folded through itself they hold what it encloses, and do not cross. */
export function cutMesh(mesh: Mesh, z: Axis): Slices {
  const { points, triangles } = mesh;
  const count = points.length / 3;
  const sliceAbove = Int32Array.from({ length: count }, (_, vertex) => firstAtOrAbove(z, points[3 * vertex + 2]));
  const links = Array.from(z, (): Links => new Map());
  for (let t = 0; t < triangles.length; t += 3) {
    const slices = [0, 1, 2].map((corner) => sliceAbove[triangles[t + corner]]);
    for (let slice = Math.min(...slices); slice < Math.max(...slices); slice++) {
      let [falling, rising] = [0, 0];
      for (let corner = t; corner < t + 3; corner++) {
        const [from, to] = [triangles[corner], triangles[nextCorner(corner)]];
        if (sliceAbove[from] <= slice && sliceAbove[to] > slice) rising = from * count + to;
        if (sliceAbove[to] <= slice && sliceAbove[from] > slice) falling = to * count + from;
      }
      links[slice].set(falling, rising);
    }
  }
  return slicesFrom(
    links.map((each, k) => [k, each.size > 0 ? withoutHolesOrSpecks(woundAround(loopsOf(each, mesh, z[k]))) : []]),
  );
}
