import { FillRule, difference, intersect, union, type Paths64 } from 'clipper2-ts';
import { sum } from '../collections';
import { signedArea, type Outline } from './loop';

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

const areas = new WeakMap<Outline, number>();

export function areaMm2(outline: Outline): number {
  const area = areas.get(outline) ?? sum(normalised(outline).map(signedArea));
  areas.set(outline, area);
  return area;
}
