import { findComponents, maskOf } from '../imaging/components';
import { gaussianBlur } from '../imaging/filters';
import { coveringGrid, padBox, voxelCount, type Volume } from '../imaging/grid';
import { vector } from '../imaging/vector';
import { isoSurface } from './iso-surface';
import { boxOfMesh, type Mesh } from './mesh';
import { Winding } from './winding';

/** At this spacing the new surface has about as many vertices as a mesh with those edges. */
const VOXEL_EDGES = 1.3;
/** Under a half, which closes slits and makes up for what blurring takes from a convex shape. */
const LEVEL = 0.4;

/** The surface of the largest solid above `level`, without its cavities. The volume's faces must lie below the level. */
export function skinOf({ grid, data }: Volume<Float32Array>, level: number): Mesh | undefined {
  const solid = findComponents({ grid, data }, level).slice(0, 1);
  if (solid.length === 0) return undefined;
  const around = findComponents({ grid, data: maskOf(solid, grid).data.map((isSolid) => 1 - isSolid) }, 0);
  const isOutside = maskOf(around.slice(0, 1), grid).data;
  const filled = data.map((value, voxel) =>
    isOutside[voxel] ? Math.min(value, level - 0.01) : Math.max(value, level + 0.01),
  );
  return isoSurface({ grid, data: filled }, level);
}

/** The skin of the largest solid that a mesh encloses, without its inner walls, slits and folds. */
export function rebuilt(mesh: Mesh, edgeMm: number): Mesh {
  const voxelMm = VOXEL_EDGES * edgeMm;
  const grid = coveringGrid(padBox(boxOfMesh(mesh), 2 * voxelMm), voxelMm);
  const [winding, enclosed] = [new Winding(mesh, edgeMm), new Float32Array(voxelCount(grid))];
  let i = 0;
  for (const z of grid.z)
    for (const y of grid.y) for (const x of grid.x) enclosed[i++] = Number(winding.at(x, y, z) > 0);
  const sigmaMm = vector(() => 0.65 * voxelMm);
  return skinOf(gaussianBlur({ grid, data: enclosed }, sigmaMm), LEVEL) ?? mesh;
}
