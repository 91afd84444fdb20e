import { axesOf, planeSize, type Volume } from '../imaging/grid';
import type { Mesh } from './mesh';

/** A cube's six right-handed tetrahedra about its diagonal. A corner's bits are its x, y and z. */
const TETRAHEDRA = [
  [0, 1, 3, 7],
  [0, 2, 6, 7],
  [0, 4, 5, 7],
  [0, 3, 2, 7],
  [0, 6, 4, 7],
  [0, 5, 1, 7],
];

/** The orders of a tetrahedron's corners that keep it right-handed. */
const EVEN_ORDERS = '0123 0231 0312 1032 1203 1320 2013 2130 2301 3021 3102 3210'
  .split(' ')
  .map((order) => Array.from(order, Number));

/** The edges, each from a corner inside to one outside, that the triangles cut where 1, 2 or 3 leading corners are inside. */
const CUTS = ['', '01 02 03', '02 03 13 02 13 12', '03 13 23', ''].map((edges) =>
  edges
    .split(' ')
    .filter(Boolean)
    .map((edge) => Array.from(edge, Number)),
);

/** Marching tetrahedra, which always gives a closed surface. The volume's faces must lie below `level`. */
export function isoSurface({ grid, data }: Volume<Float32Array>, level: number): Mesh {
  const axes = axesOf(grid);
  const strides = [1, grid.x.length, planeSize(grid)];
  const corners = Array.from(
    { length: 8 },
    (_, bits) => (bits & 1) + ((bits >> 1) & 1) * strides[1] + (bits >> 2) * strides[2],
  );
  const [points, triangles]: number[][] = [[], []];
  const vertices = new Map<number, number>();

  function vertexBetween(inside: number, outside: number): number {
    const vertex = vertices.get(inside * data.length + outside);
    if (vertex !== undefined) return vertex;
    const share = (data[inside] - level) / (data[inside] - data[outside]);
    axes.forEach((axis, a) => {
      const [from, to] = [inside, outside].map((voxel) => axis[Math.floor(voxel / strides[a]) % axis.length]);
      points.push(from + share * (to - from));
    });
    vertices.set(inside * data.length + outside, vertices.size);
    return vertices.size - 1;
  }

  for (let cube = 0; cube < data.length - corners[7]; cube++) {
    let above = 0;
    for (let c = 0; c < 8; c++) if (data[cube + corners[c]] > level) above++;
    if (above === 0 || above === 8) continue;
    for (const tetrahedron of TETRAHEDRA) {
      const voxels = tetrahedron.map((corner) => cube + corners[corner]);
      const inside = voxels.filter((voxel) => data[voxel] > level).length;
      const order = EVEN_ORDERS.find((each) => each.every((corner, i) => data[voxels[corner]] > level === i < inside));
      if (order)
        for (const [from, to] of CUTS[inside]) triangles.push(vertexBetween(voxels[order[from]], voxels[order[to]]));
    }
  }
  return { points: Float64Array.from(points), triangles: Int32Array.from(triangles) };
}
