import { coveringAxis, type Grid } from '../imaging/grid';
import { crossings, type Outline } from './loop';
import type { Slices } from './structure';
import { tracePlane } from './trace';

const STEP_MM = 1;
/** Outlines up to about this far apart on neighbouring slices join by a slope, and further ones by a step. */
const REACH_MM = 10;

/** Where a plane of constant x (`axis` 0) or y (1) cuts the structure, as loops in that plane: across, then z. */
export function sectionOf(slices: Slices, grid: Grid, axis: 0 | 1, mm: number): Outline {
  const rows = [...slices]
    .map(([slice, outline]) => ({ slice, edges: crossings(outline, axis, mm) }))
    .filter(({ edges }) => edges.length > 0);
  if (rows.length === 0) return [];
  const all = rows.flatMap(({ edges }) => [edges[0], edges[edges.length - 1]]);
  const x = coveringAxis(Math.min(...all) - STEP_MM, Math.max(...all) + STEP_MM, STEP_MM);
  const first = Math.max(rows[0].slice - 1, 0);
  const y = grid.z.subarray(first, rows[rows.length - 1].slice + 2);
  // An empty slice is NaN, which the tracer takes as outside, with the boundary half way.
  const depths = new Float32Array(x.length * y.length).fill(NaN);
  for (const { slice, edges } of rows) {
    for (let i = 0, next = 0; i < x.length; i++) {
      while (next < edges.length && edges[next] <= x[i]) next++;
      const toEdge = Math.min(
        next > 0 ? x[i] - edges[next - 1] : REACH_MM,
        next < edges.length ? edges[next] - x[i] : REACH_MM,
        REACH_MM,
      );
      depths[(slice - first) * x.length + i] = next % 2 === 1 ? toEdge : -toEdge;
    }
  }
  return tracePlane(depths, { x, y }, 0);
}
