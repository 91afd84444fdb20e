import { blended } from '../imaging/filters';
import {
  cellWidth,
  indexAt,
  indicesWithin,
  planeOf,
  type Axis,
  type Grid,
  type Volume,
  type Voxels,
} from '../imaging/grid';
import type { Loop } from './loop';
import { slicesFrom, type Slices } from './structure';

// A cell's corners, and the edges that follow them, run top left, top right, bottom right, bottom left.
const CORNER_I = [0, 1, 1, 0];
const CORNER_J = [0, 0, 1, 1];
const STEP_I = [0, 1, 0, -1];
const STEP_J = [-1, 0, 1, 0];

/** Keeps every point clear of pixel centres, so that filling the loops gives back exactly the pixels above the level. */
const CLEARANCE = 0.01;

function positionAt(axis: Axis, index: number): number {
  if (index < 0) return axis[0] - cellWidth(axis, 0);
  return index < axis.length ? axis[index] : axis[index - 1] + cellWidth(axis, index - 1);
}

/** The next index at which the values rise above the level, or `end`. */
function nextEntry(values: Voxels, level: number, from: number, end: number, isInside: boolean): number {
  let at = from;
  if (isInside) while (at < end && values[at] > level) at++;
  while (at < end && !(values[at] > level)) at++;
  return at;
}

/**
 * Marching squares: the loops around the values above `level`, at sub-pixel precision.
 * Outer loops have positive area and holes negative. A region that reaches the plane's edge closes half a pixel beyond.
 */
export function tracePlane(values: Voxels, { x, y }: Pick<Grid, 'x' | 'y'>, level: number): Loop[] {
  const [columns, rows] = [x.length, y.length];
  const valueAt = (i: number, j: number): number =>
    i < 0 || j < 0 || i >= columns || j >= rows ? NaN : values[j * columns + i];
  const entered = new Uint8Array(columns * rows);

  function follow(startI: number, startJ: number): Loop {
    const points: number[] = [];
    // Each cell is entered by an edge that runs from an outside corner to an inside one.
    let [i, j, edge] = [startI - 1, startJ, 0];
    do {
      const next = (edge + 1) & 3;
      const outI = i + CORNER_I[edge];
      const outJ = j + CORNER_J[edge];
      const inI = i + CORNER_I[next];
      const inJ = j + CORNER_J[next];
      if (edge === 0) entered[inJ * columns + inI] = 1;
      const inside = valueAt(inI, inJ);
      const share = (inside - level) / (inside - valueAt(outI, outJ));
      const t = Number.isNaN(share) ? 0.5 : Math.min(Math.max(share, CLEARANCE), 1 - CLEARANCE);
      points.push(y[inJ] + t * (positionAt(y, outJ) - y[inJ]), x[inI] + t * (positionAt(x, outI) - x[inI]));
      let exit = next;
      while (valueAt(i + CORNER_I[(exit + 1) & 3], j + CORNER_J[(exit + 1) & 3]) > level) exit = (exit + 1) & 3;
      i += STEP_I[exit];
      j += STEP_J[exit];
      edge = (exit + 2) & 3;
    } while (edge !== 0 || i !== startI - 1 || j !== startJ);
    return Float64Array.from(points.reverse());
  }

  const loops: Loop[] = [];
  for (let j = 0; j < rows; j++) {
    const [start, end] = [j * columns, (j + 1) * columns];
    for (let at = nextEntry(values, level, start, end, false); at < end; at = nextEntry(values, level, at, end, true))
      if (!entered[at]) loops.push(follow(at - start, j));
  }
  return loops;
}

/** The volume's plane at a height: its own, or else one between the two around it. */
function planeAt(volume: Volume, zMm: number): Voxels {
  const index = indexAt(volume.grid.z, zMm);
  const [lower, share] = [planeOf(volume, Math.floor(index)), index % 1];
  return share === 0 ? lower : blended(lower, planeOf(volume, Math.ceil(index)), share);
}

/** Traces a volume on each of the scan's slices that it spans. */
export function traceVolume(
  volume: Volume,
  level: number,
  { z }: Grid,
  tidy: (loops: Loop[]) => Loop[] = (loops) => loops,
): Slices {
  return slicesFrom(
    indicesWithin(z, volume.grid.z).map((k) => [k, tidy(tracePlane(planeAt(volume, z[k]), volume.grid, level))]),
  );
}
