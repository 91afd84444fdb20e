import { distancesAt } from '../imaging/distance';
import { cellWidth, type Volume } from '../imaging/grid';

/** For each voxel of a mask's surface. */
export interface SurfaceDistances {
  readonly distancesMm: Float32Array;
  /** The area of the voxel's faces that lie on the surface. */
  readonly areasMm2: readonly number[];
}

function surfaceOf({ grid, data }: Volume<Uint8Array>): { voxels: number[]; areasMm2: number[] } {
  const [columns, rows, slices] = [grid.x.length, grid.y.length, grid.z.length];
  const [width, height, size] = [cellWidth(grid.x), cellWidth(grid.y), columns * rows];
  const [voxels, areasMm2]: number[][] = [[], []];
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
        voxels.push(index);
        areasMm2.push(area);
      }
    }
  }
  return { voxels, areasMm2 };
}

/** Each mask's surface voxels, with their distance to the other's surface. The masks share a grid. */
export function surfaceDistances(a: Volume<Uint8Array>, b: Volume<Uint8Array>): SurfaceDistances[] {
  const surfaces = [surfaceOf(a), surfaceOf(b)];
  return surfaces.map(({ voxels, areasMm2 }, own) => ({
    distancesMm: distancesAt(voxels, surfaces[1 - own].voxels, a.grid),
    areasMm2,
  }));
}
