import { firstAtOrAbove, nearestIndex, planeOf, voxelCount, type Grid, type Volume } from '../imaging/grid';
import type { Outline } from './loop';
import type { Slices } from './structure';

/** Sets the pixels whose centres the outline encloses, even-odd. */
export function fillOutline(outline: Outline, grid: Pick<Grid, 'x' | 'y'>, plane: Uint8Array, value = 1): void {
  const edgesOfRow: (number[] | undefined)[] = new Array<undefined>(grid.y.length);
  for (const loop of outline) {
    for (let i = 0, p = loop.length - 2; i < loop.length; p = i, i += 2) {
      const [y0, y1] = [loop[p + 1], loop[i + 1]];
      const top = Math.max(y0, y1);
      for (let j = firstAtOrAbove(grid.y, Math.min(y0, y1)); j < grid.y.length && grid.y[j] < top; j++) {
        const x = loop[p] + ((grid.y[j] - y0) / (y1 - y0)) * (loop[i] - loop[p]);
        (edgesOfRow[j] ??= []).push(firstAtOrAbove(grid.x, x));
      }
    }
  }
  edgesOfRow.forEach((edges, j) => {
    if (!edges) return;
    edges.sort((a, b) => a - b);
    const row = j * grid.x.length;
    for (let e = 0; e < edges.length; e += 2) plane.fill(value, row + edges[e], row + edges[e + 1]);
  });
}

/** A mask on `grid`, each of whose planes takes the outline of the scan's nearest slice. */
export function rasterise(slices: Slices, scanGrid: Grid, grid: Grid = scanGrid): Volume<Uint8Array> {
  const mask = { grid, data: new Uint8Array(voxelCount(grid)) };
  grid.z.forEach((zMm, k) => {
    const outline = slices.get(nearestIndex(scanGrid.z, zMm));
    if (outline) fillOutline(outline, grid, planeOf(mask, k));
  });
  return mask;
}
