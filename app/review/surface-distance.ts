import { distanceTo } from '../imaging/distance';
import { cellWidth, type Volume } from '../imaging/grid';

export interface SurfaceVoxel {
  readonly distanceMm: number;
  /** The area of the voxel's faces that lie on the surface. */
  readonly areaMm2: number;
}

function surfaceOf({ grid, data }: Volume<Uint8Array>): { seeds: Uint8Array; areas: Map<number, number> } {
  const [columns, rows, slices] = [grid.x.length, grid.y.length, grid.z.length];
  const [width, height, size] = [cellWidth(grid.x), cellWidth(grid.y), columns * rows];
  const seeds = new Uint8Array(data.length);
  const areas = new Map<number, number>();
  const open = (index: number, stride: number, at: number, count: number): number =>
    (at === 0 ? 1 : 1 - data[index - stride]) + (at === count - 1 ? 1 : 1 - data[index + stride]);
  for (let k = 0, index = 0; k < slices; k++) {
    const depth = cellWidth(grid.z, k);
    for (let j = 0; j < rows; j++) {
      for (let i = 0; i < columns; i++, index++) {
        if (!data[index]) continue;
        const area =
          (open(index, 1, i, columns) * height + open(index, columns, j, rows) * width) * depth +
          open(index, size, k, slices) * width * height;
        if (area === 0) continue;
        seeds[index] = 1;
        areas.set(index, area);
      }
    }
  }
  return { seeds, areas };
}

/** Each mask's surface voxels, with their distance to the other's surface. The masks share a grid. */
export function surfaceDistances(a: Volume<Uint8Array>, b: Volume<Uint8Array>): [SurfaceVoxel[], SurfaceVoxel[]] {
  const surfaces = [surfaceOf(a), surfaceOf(b)];
  const from = (own: number): SurfaceVoxel[] => {
    const distances = distanceTo(surfaces[1 - own].seeds, a.grid);
    return Array.from(surfaces[own].areas, ([index, areaMm2]) => ({ distanceMm: distances[index], areaMm2 }));
  };
  return [from(0), from(1)];
}
