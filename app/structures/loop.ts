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

export function perimeterMm(loop: Loop): number {
  let total = 0;
  for (let i = 0, p = loop.length - 2; i < loop.length; p = i, i += 2)
    total += Math.hypot(loop[i] - loop[p], loop[i + 1] - loop[p + 1]);
  return total;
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

export function centreOf(outline: Outline): Point {
  const [minX, minY, maxX, maxY] = boundsOf(outline);
  return [(minX + maxX) / 2, (minY + maxY) / 2];
}

/** True where even their bounds do not meet. */
export function areApart(a: Outline, b: Outline): boolean {
  const [[left, top, right, bottom], other] = [boundsOf(a), boundsOf(b)];
  return left > other[2] || other[0] > right || top > other[3] || other[1] > bottom;
}

/** The loop without any point that the next repeats, or nothing where fewer than three of its points differ. */
export function withoutRepeats(loop: Loop): Loop | undefined {
  const kept = new Float64Array(loop.length);
  let [length, hasThird] = [0, false];
  for (let i = 0; i < loop.length; i += 2) {
    const x = loop[i];
    const y = loop[i + 1];
    if (x === loop[(i + 2) % loop.length] && y === loop[(i + 3) % loop.length]) continue;
    hasThird ||= length >= 4 && (x !== kept[0] || y !== kept[1]) && (x !== kept[2] || y !== kept[3]);
    kept[length++] = x;
    kept[length++] = y;
  }
  return hasThird ? kept.slice(0, length) : undefined;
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
  const points: Point[] = [];
  for (let i = 0; i < loop.length; i += 2) {
    const dx = loop[(i + 2) % loop.length] - loop[i];
    const dy = loop[(i + 3) % loop.length] - loop[i + 1];
    const count = Math.ceil(Math.sqrt(dx * dx + dy * dy) / stepMm);
    for (let s = 0; s < count; s++) points.push([loop[i] + (s / count) * dx, loop[i + 1] + (s / count) * dy]);
  }
  return points;
}
