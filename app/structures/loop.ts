/** A closed polygon on one slice as x0, y0, x1, y1, … in millimetres. Its first point is not repeated. */
export type Loop = Float64Array;

/** All of one structure's loops on a slice, filled even-odd. */
export type Outline = readonly Loop[];

export type Point = readonly [number, number];

export function pointsOf(loop: Loop): Point[] {
  return Array.from({ length: loop.length / 2 }, (_, i) => [loop[2 * i], loop[2 * i + 1]]);
}

export function loopOf(points: readonly Point[]): Loop {
  const loop = new Float64Array(2 * points.length);
  points.forEach((point, i) => loop.set(point, 2 * i));
  return loop;
}

/** Positive where the loop turns from x towards y. */
export function signedArea(loop: Loop): number {
  let twice = 0;
  for (let i = 0, p = loop.length - 2; i < loop.length; p = i, i += 2) {
    twice += loop[p] * loop[i + 1] - loop[i] * loop[p + 1];
  }
  return twice / 2;
}

/** Where the outline crosses the line on which coordinate `axis` equals `mm`, in rising order: in, out, in, out. */
export function crossings(outline: Outline, axis: 0 | 1, mm: number): number[] {
  const found: number[] = [];
  const other = 1 - axis;
  for (const loop of outline) {
    for (let i = 0, p = loop.length - 2; i < loop.length; p = i, i += 2) {
      const from = loop[p + axis];
      const to = loop[i + axis];
      if (from <= mm !== to <= mm) {
        found.push(loop[p + other] + ((mm - from) / (to - from)) * (loop[i + other] - loop[p + other]));
      }
    }
  }
  return found.sort((a, b) => a - b);
}

export function contains(outline: Outline, [x, y]: Point): boolean {
  return crossings(outline, 1, y).filter((crossing) => crossing <= x).length % 2 === 1;
}

/** The least x and y, then the greatest. */
export function boundsOf(outline: Outline): [number, number, number, number] {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const loop of outline) {
    for (let i = 0; i < loop.length; i += 2) {
      minX = Math.min(minX, loop[i]);
      maxX = Math.max(maxX, loop[i]);
      minY = Math.min(minY, loop[i + 1]);
      maxY = Math.max(maxY, loop[i + 1]);
    }
  }
  return [minX, minY, maxX, maxY];
}

/** Drops a point that repeats the one before it, the last and first included. */
export function withoutRepeats(points: readonly Point[]): Point[] {
  return points.filter(([x, y], i) => {
    const [nextX, nextY] = points[(i + 1) % points.length];
    return x !== nextX || y !== nextY;
  });
}

/** True where at least three of the points differ. */
export function enclosesArea(points: readonly Point[]): boolean {
  const distinct = new Set<string>();
  return points.some((point) => distinct.add(point.join()).size >= 3);
}

export function translated(outline: Outline, [dx, dy]: Point): Outline {
  return outline.map((loop) => loop.map((mm, i) => mm + (i % 2 === 0 ? dx : dy)));
}

/** The point on a loop that is nearest to another. It lies on the edge that starts at point `edge`. */
export interface Foot {
  readonly loop: Loop;
  readonly edge: number;
  readonly point: Point;
  readonly distanceMm: number;
}

export function nearestOn(outline: Outline, [x, y]: Point): Foot | undefined {
  let best: Foot | undefined;
  for (const loop of outline) {
    for (let i = 0, p = loop.length - 2; i < loop.length; p = i, i += 2) {
      const [dx, dy] = [loop[i] - loop[p], loop[i + 1] - loop[p + 1]];
      const t = Math.min(Math.max(((x - loop[p]) * dx + (y - loop[p + 1]) * dy) / (dx * dx + dy * dy || 1), 0), 1);
      const point: Point = [loop[p] + t * dx, loop[p + 1] + t * dy];
      const distanceMm = Math.hypot(point[0] - x, point[1] - y);
      if (!best || distanceMm < best.distanceMm) best = { loop, edge: p / 2, point, distanceMm };
    }
  }
  return best;
}

/** The same loop with points added, so that no edge is longer than `stepMm`. */
export function densified(loop: Loop, stepMm: number): Point[] {
  const points = pointsOf(loop);
  return points.flatMap(([x, y], i) => {
    const [toX, toY] = points[(i + 1) % points.length];
    const count = Math.ceil(Math.hypot(toX - x, toY - y) / stepMm);
    return Array.from({ length: count }, (_, s): Point => [x + (s / count) * (toX - x), y + (s / count) * (toY - y)]);
  });
}
