import { groupBy } from '../collections';
import { axesOf, cellWidth, voxelCount, type Box, type Grid, type Volume } from './grid';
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

function joinTouching(first: readonly Run[], second: readonly Run[]): void {
  for (let a = 0, b = 0; a < first.length && b < second.length;) {
    if (first[a].start < second[b].end && second[b].start < first[a].end) {
      const [rootA, rootB] = [rootOf(first[a]), rootOf(second[b])];
      if (rootA !== rootB) rootA.parent = rootB;
    }
    if (first[a].end < second[b].end) a++;
    else b++;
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
    const [j, k] = [row % rows, Math.floor(row / rows)];
    const mass = (end - start) * cellWidth(grid.z, k);
    weight += mass;
    moment[0] += (mass * (grid.x[start] + grid.x[end - 1])) / 2;
    moment[1] += mass * grid.y[j];
    moment[2] += mass * grid.z[k];
    [low[0], low[1], low[2]] = [Math.min(low[0], start), Math.min(low[1], j), Math.min(low[2], k)];
    [high[0], high[1], high[2]] = [Math.max(high[0], end - 1), Math.max(high[1], j), Math.max(high[2], k)];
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
  const runsOfRow: Run[][] = [];
  for (let row = 0; row < rows * grid.z.length; row++) {
    const runs: Run[] = [];
    for (let i = 0, offset = row * columns; i < columns; i++) {
      if (!(data[offset + i] > level)) continue;
      const start = i;
      while (i < columns && data[offset + i] > level) i++;
      runs.push({ row, start, end: i, parent: undefined });
    }
    runsOfRow.push(runs);
    if (row % rows > 0) joinTouching(runs, runsOfRow[row - 1]);
    if (row >= rows) joinTouching(runs, runsOfRow[row - rows]);
  }
  return [...groupBy(runsOfRow.flat(), rootOf).values()]
    .map((runs) => componentOf(runs, grid))
    .sort((a, b) => b.cc - a.cc);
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
