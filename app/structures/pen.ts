import { maxBy, range } from '../collections';
import { areaMm2, enclosedBy, normalised, subtract, unite, unlessSame } from './clipping';
import { loopOf, nearestOn, pointsOf, type Foot, type Outline, type Point } from './loop';

/** The loop's points from just after `from`, in its own direction, up to `to`. */
function arc(from: Foot, to: Foot): Point[] {
  const points = pointsOf(from.loop);
  const along = ({ edge, point }: Foot): number => Math.hypot(point[0] - points[edge][0], point[1] - points[edge][1]);
  const wraps = to.edge < from.edge || (to.edge === from.edge && along(to) < along(from));
  return range(from.edge + 1, to.edge + 1 + (wraps ? points.length : 0)).map((i) => points[i % points.length]);
}

/** The path can replace either arc between its ends. The one that leaves the larger shape is meant. */
function redrawn(outline: Outline, path: readonly Point[], start: Foot, end: Foot): Outline {
  const drawn = [start.point, ...path.slice(1, -1), end.point];
  const candidates = [arc(end, start), arc(start, end).reverse()].map((kept) => [loopOf([...drawn, ...kept])]);
  return normalised([...outline.filter((loop) => loop !== start.loop), ...(maxBy(candidates, areaMm2) ?? [])]);
}

/**
 * The outline after a pen stroke. A path that starts and ends within `snapMm` of one loop redraws that part of it.
 * Any other closes on itself: it cuts a hole where it lies wholly inside or `cuts` is set, and otherwise adds.
 */
export function penned(outline: Outline, path: readonly Point[], snapMm: number, cuts: boolean): Outline {
  if (path.length < 2) return outline;
  const [first, last] = [path[0], path[path.length - 1]];
  const [start, end] = [nearestOn(outline, first), nearestOn(outline, last)];
  const isOpen = Math.hypot(first[0] - last[0], first[1] - last[1]) > snapMm;
  if (!cuts && isOpen && start && start.loop === end?.loop && Math.max(start.distanceMm, end.distanceMm) <= snapMm) {
    return redrawn(outline, path, start, end);
  }
  const loop = enclosedBy(loopOf(path));
  const added = unlessSame(outline, unite(outline, loop));
  return cuts || added === outline ? unlessSame(outline, subtract(outline, loop)) : added;
}
