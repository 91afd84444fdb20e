import { FillRule, difference, intersect, union, type Paths64 } from 'clipper2-ts';
import { maxBy, range, sum } from '../collections';
import { contains, loopOf, pointsOf, signedArea, type Loop, type Outline, type Point } from './loop';

/** Clipper works on integers. At this scale a metre's products stay exact in a double. */
const UNITS_PER_MM = 10_000;

function toPaths(outline: Outline): Paths64 {
  return outline.map((loop) => {
    const path = [];
    for (let i = 0; i < loop.length; i += 2) {
      path.push({ x: Math.round(loop[i] * UNITS_PER_MM), y: Math.round(loop[i + 1] * UNITS_PER_MM) });
    }
    return path;
  });
}

function toOutline(paths: Paths64): Outline {
  return paths.map((path) => {
    const loop = new Float64Array(2 * path.length);
    path.forEach(({ x, y }, i) => {
      loop[2 * i] = x / UNITS_PER_MM;
      loop[2 * i + 1] = y / UNITS_PER_MM;
    });
    return loop;
  });
}

export const unite = (a: Outline, b: Outline): Outline => toOutline(union(toPaths(a), toPaths(b), FillRule.EvenOdd));
export const subtract = (a: Outline, b: Outline): Outline =>
  toOutline(difference(toPaths(a), toPaths(b), FillRule.EvenOdd));
export const overlap = (a: Outline, b: Outline): Outline =>
  toOutline(intersect(toPaths(a), toPaths(b), FillRule.EvenOdd));

/** The same region as loops that do not cross: outer ones with positive area, holes with negative. */
export const normalised = (outline: Outline): Outline => unite(outline, []);

/** The Minkowski sum with a convex polygon of positive area that holds the origin. */
export function swept(outline: Outline, brush: readonly Point[]): Outline {
  const furthest = (normalX: number, normalY: number): number =>
    maxBy(brush.keys(), (b) => brush[b][0] * normalX + brush[b][1] * normalY) ?? 0;
  const raw = normalised(outline).map((loop) => {
    const points = pointsOf(loop);
    return loopOf(
      points.flatMap(([x, y], i): Point[] => {
        const [before, after] = [points[(i + points.length - 1) % points.length], points[(i + 1) % points.length]];
        const [inX, inY, outX, outY] = [x - before[0], y - before[1], after[0] - x, after[1] - y];
        const [from, to] = [furthest(inY, -inX), furthest(outY, -outX)];
        const at = (b: number): Point => [x + brush[b % brush.length][0], y + brush[b % brush.length][1]];
        // At a concave corner the detour through the corner makes a loop that positive filling removes.
        if (from !== to && inX * outY < inY * outX) return [at(from), [x, y], at(to)];
        return range(from, to + 1 + (to < from ? brush.length : 0)).map(at);
      }),
    );
  });
  return toOutline(union(toPaths(raw), FillRule.Positive));
}

const areas = new WeakMap<Outline, number>();

export function areaMm2(outline: Outline): number {
  const area = areas.get(outline) ?? sum(normalised(outline).map(signedArea));
  areas.set(outline, area);
  return area;
}

/** `changed`, unless it covers as much as `original`, which then keeps its points. For results that only add or only remove. */
export function unlessSame(original: Outline, changed: Outline): Outline {
  return Math.abs(sum(changed.map(signedArea)) - areaMm2(original)) < 0.01 ? original : changed;
}

/** The separate parts of an outline, each an outer loop followed by its holes. */
export function piecesOf(outline: Outline): Outline[] {
  const loops = normalised(outline);
  const pieces = loops
    .filter((loop) => signedArea(loop) > 0)
    .sort((a, b) => signedArea(a) - signedArea(b))
    .map((outer) => [outer]);
  for (const hole of loops.filter((loop) => signedArea(loop) < 0)) {
    const surrounds = (outer: Loop): boolean =>
      signedArea(outer) > -signedArea(hole) && pointsOf(hole).some((point) => contains([outer], point));
    pieces.find(([outer]) => surrounds(outer))?.push(hole);
  }
  return pieces;
}

/** All that a hand-drawn loop winds around, so that overshooting its start cuts nothing out. */
export function enclosedBy(loop: Loop): Outline {
  return toOutline(union(toPaths([loop]), FillRule.NonZero));
}
