import { ClipType, Clipper64, FillRule, trimCollinear, type Path64, type Paths64 } from 'clipper2-ts';
import { maxBy, range, sum } from '../collections';
import {
  areApart,
  centreOf,
  contains,
  loopOf,
  pointsOf,
  signedArea,
  type Loop,
  type Outline,
  type Point,
} from './loop';
import { untangled } from './untangled';

/** Clipper works on integers. At this scale a metre's products stay exact in a double. */
const UNITS_PER_MM = 10_000;

/** Clipper loops for ever on some level edges that double back. Without collinear points there are none. */
function withoutCollinear(path: Path64): Path64 {
  const trimmed = trimCollinear(path);
  return trimmed.length === path.length ? path : withoutCollinear(trimmed);
}

function toPaths(outline: Outline): Paths64 {
  return outline.map((loop) => {
    const path = [];
    for (let i = 0; i < loop.length; i += 2) {
      path.push({ x: Math.round(loop[i] * UNITS_PER_MM), y: Math.round(loop[i + 1] * UNITS_PER_MM) });
    }
    return withoutCollinear(path);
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

/** Clipper's own shorthands answer a failure with an empty outline, which would erase the slice. */
function clipped(type: ClipType, a: Outline, b: Outline, fill = FillRule.EvenOdd): Outline {
  const [clipper, result]: [Clipper64, Paths64] = [new Clipper64(), []];
  clipper.preserveCollinear = false;
  clipper.addSubject(toPaths(a));
  clipper.addClip(toPaths(b));
  if (!clipper.execute(type, fill, result)) throw new Error('These outlines could not be combined. Redraw the slice.');
  return toOutline(result);
}

export const unite = (a: Outline, b: Outline): Outline => clipped(ClipType.Union, a, b);
export const subtract = (a: Outline, b: Outline): Outline => clipped(ClipType.Difference, a, b);
export const overlap = (a: Outline, b: Outline): Outline =>
  areApart(a, b) ? [] : clipped(ClipType.Intersection, a, b);

export function doOverlap(a: Outline, b: Outline): boolean {
  const centre = centreOf(a);
  return (contains(a, centre) && contains(b, centre)) || overlap(a, b).length > 0;
}

/** The same region as loops that do not cross: outer ones with positive area, holes with negative. */
export const normalised = (outline: Outline): Outline => untangled(outline) ?? unite(outline, []);

/** What loops wind around from x towards y. A part that has turned inside out is dropped. */
export function woundAround(loops: Outline): Outline {
  const isPlain = untangled(loops)?.every((loop, i) => loop === loops[i]);
  return isPlain ? loops : clipped(ClipType.Union, loops, [], FillRule.Positive);
}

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
  return woundAround(raw);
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
  return clipped(ClipType.Union, [loop], [], FillRule.NonZero);
}
