import { boxCentre, coveringGrid, padBox, voxelCount, type Box } from '../imaging/grid';
import { isoSurface } from './iso-surface';
import { fittedTo, type Mesh } from './mesh';
import { remeshed } from './remesh';
import { smoothed } from './smooth';

const EVENING_PASSES = 15;

/** The ellipsoid that fills a box, with edges of about `edgeMm`. */
export function ellipsoidIn(box: Box, edgeMm: number): Mesh {
  const [grid, centre] = [coveringGrid(padBox(box, edgeMm), edgeMm), boxCentre(box)];
  const [xs, ys, zs] = [grid.x, grid.y, grid.z].map((axis, a) =>
    axis.map((mm) => (mm - centre[a]) / (box.max[a] - centre[a])),
  );
  const data = new Float32Array(voxelCount(grid));
  let i = 0;
  for (const z of zs) for (const y of ys) for (const x of xs) data[i++] = 1 - Math.hypot(x, y, z);
  let mesh = isoSurface({ grid, data }, 0);
  for (let pass = 0; pass < EVENING_PASSES; pass++) mesh = smoothed(remeshed(mesh, edgeMm), 1);
  return fittedTo(mesh, box);
}
