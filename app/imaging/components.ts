import { groupBy } from '../collections';
import { axesOf, cellWidth, voxelCount, type Box, type Grid, type Volume, type Voxels } from './grid';
import { vector, type Vec3 } from './vector';

/** Voxels `start` up to `end` of one row, where `row` counts through y and then z. */
interface Run {
  readonly row: number;
  readonly start: number;
  readonly end: number;
  parent?: Run;
}

/** A face-connected set of voxels. */
export interface Component {
  readonly runs: readonly Run[];
  readonly cc: number;
  readonly centroid: Vec3;
  readonly box: Box;
}

function rootOf(run: Run): Run {
  let root = run;
  while (root.parent) {
    root.parent = root.parent.parent ?? root.parent;
    root = root.parent;
  }
  return root;
}

/** Joins the runs of two rows where they touch. `firsts` says where in `runs` each row begins. */
function joinTouching(runs: readonly Run[], firsts: Int32Array, row: number, other: number): void {
  for (let a = firsts[row], b = firsts[other]; a < firsts[row + 1] && b < firsts[other + 1];) {
    if (runs[a].start < runs[b].end && runs[b].start < runs[a].end) {
      const rootA = rootOf(runs[a]);
      const rootB = rootOf(runs[b]);
      if (rootA !== rootB) rootA.parent = rootB;
    }
    if (runs[a].end < runs[b].end) a++;
    else b++;
  }
}

function addRuns(data: Voxels, columns: number, row: number, level: number, runs: Run[]): void {
  const offset = row * columns;
  for (let at = offset, end = offset + columns; at < end; at++) {
    if (!(data[at] > level)) continue;
    const start = at - offset;
    while (at < end && data[at] > level) at++;
    runs.push({ row, start, end: at - offset, parent: undefined });
  }
}

export function componentOf(runs: readonly Run[], grid: Grid): Component {
  const rows = grid.y.length;
  const [low, high, moment] = [
    [Infinity, Infinity, Infinity],
    [0, 0, 0],
    [0, 0, 0],
  ];
  let weight = 0;
  for (const { row, start, end } of runs) {
    const j = row % rows;
    const k = (row - j) / rows;
    const mass = (end - start) * cellWidth(grid.z, k);
    weight += mass;
    moment[0] += (mass * (grid.x[start] + grid.x[end - 1])) / 2;
    moment[1] += mass * grid.y[j];
    moment[2] += mass * grid.z[k];
    if (start < low[0]) low[0] = start;
    if (j < low[1]) low[1] = j;
    if (k < low[2]) low[2] = k;
    if (end > high[0]) high[0] = end - 1;
    if (j > high[1]) high[1] = j;
    if (k > high[2]) high[2] = k;
  }
  const axes = axesOf(grid);
  return {
    runs,
    cc: (weight * cellWidth(grid.x) * cellWidth(grid.y)) / 1000,
    centroid: vector((a) => moment[a] / weight),
    box: { min: vector((a) => axes[a][low[a]]), max: vector((a) => axes[a][high[a]]) },
  };
}

/** The connected parts of the voxels above `level`, largest first. */
export function findComponents({ grid, data }: Volume, level: number): Component[] {
  const [columns, rows] = [grid.x.length, grid.y.length];
  const [runs, firsts]: [Run[], Int32Array] = [[], new Int32Array(rows * grid.z.length + 1)];
  for (let row = 0; row < rows * grid.z.length; row++) {
    addRuns(data, columns, row, level, runs);
    firsts[row + 1] = runs.length;
    if (row % rows > 0) joinTouching(runs, firsts, row, row - 1);
    if (row >= rows) joinTouching(runs, firsts, row, row - rows);
  }
  return [...groupBy(runs, rootOf).values()].map((own) => componentOf(own, grid)).sort((a, b) => b.cc - a.cc);
}

/** The part of a component at or above a height. */
export function componentAbove(component: Component, grid: Grid, zMm: number): Component {
  return componentOf(
    component.runs.filter((run) => grid.z[Math.floor(run.row / grid.y.length)] >= zMm),
    grid,
  );
}

export function maskOf(components: readonly Component[], grid: Grid): Volume<Uint8Array> {
  const data = new Uint8Array(voxelCount(grid));
  for (const { runs } of components) {
    for (const { row, start, end } of runs) data.fill(1, row * grid.x.length + start, row * grid.x.length + end);
  }
  return { grid, data };
}
