import { contains, signedArea, type Loop, type Outline } from './loop';

/** Drops each point that lies within `toleranceMm` of the line between the points kept around it (Douglas-Peucker). */
export function simplified(loop: Loop, toleranceMm: number): Loop {
  const count = loop.length / 2;
  const kept: number[] = [];
  const pending = [
    [count >> 1, count],
    [0, count >> 1],
  ];
  for (let span = pending.pop(); span; span = pending.pop()) {
    const [from, to] = span;
    const [x, y] = [loop[2 * from], loop[2 * from + 1]];
    const [dx, dy] = [loop[2 * (to % count)] - x, loop[2 * (to % count) + 1] - y];
    let [furthest, most] = [0, toleranceMm * Math.sqrt(dx * dx + dy * dy)];
    for (let i = from + 1; i < to; i++) {
      const offset = Math.abs((loop[2 * i] - x) * dy - (loop[2 * i + 1] - y) * dx);
      if (offset > most) [furthest, most] = [i, offset];
    }
    if (furthest > 0) pending.push([furthest, to], [from, furthest]);
    else kept.push(x, y);
  }
  return kept.length >= 6 ? Float64Array.from(kept) : loop;
}

/** The outermost of loops that do not cross and whose holes have negative area. */
export function outermost(loops: Outline): Loop[] {
  const outer = loops.filter((loop) => signedArea(loop) > 0);
  return outer.filter((loop) => !outer.some((other) => other !== loop && contains([other], [loop[0], loop[1]])));
}

const SPECK_MM2 = 12;
const TOLERANCE_MM = 0.04;

export const withoutHolesOrSpecks = (loops: Outline): Loop[] =>
  outermost(loops.filter((loop) => signedArea(loop) > SPECK_MM2));

/** Traced loops as a solid organ's outline, with no needless points. */
export function solidOutline(loops: Outline): Loop[] {
  return withoutHolesOrSpecks(loops).map((loop) =>
    simplified(loop, TOLERANCE_MM).map((mm) => Math.round(mm * 1000) / 1000),
  );
}
