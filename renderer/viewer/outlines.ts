import { axesOf, nearestIndex, type Grid } from '../../app/imaging/grid';
import type { Vec3 } from '../../app/imaging/vector';
import type { Outline } from '../../app/structures/loop';
import { sectionOf } from '../../app/structures/section';
import type { Slices } from '../../app/structures/structure';
import { PLANES, type PlaneName } from './planes';

const lastSections = [0, 1].map(() => new WeakMap<Slices, { mm: number; outline: Outline }>());

export function indexThrough(plane: PlaneName, grid: Grid, point: Vec3): number {
  const { through } = PLANES[plane];
  return nearestIndex(axesOf(grid)[through], point[through]);
}

/** A structure's outline on one of a view's planes. */
export function outlineIn(plane: PlaneName, index: number, slices: Slices, grid: Grid): Outline {
  const { through } = PLANES[plane];
  if (through === 2) return slices.get(index) ?? [];
  const mm = axesOf(grid)[through][index];
  const last = lastSections[through].get(slices);
  if (last?.mm === mm) return last.outline;
  const outline = sectionOf(slices, grid, through, mm);
  lastSections[through].set(slices, { mm, outline });
  return outline;
}
