import { centreOf, contains, signedArea, type Loop, type Outline } from './loop';

/** With more loops, finding which holds which takes longer than clipping. */
const MOST_LOOPS = 12;

interface Edge {
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
  readonly top: number;
  readonly bottom: number;
  next?: Edge;
}

function edgesOf(outline: Outline): Edge[] {
  const edges: Edge[] = [];
  for (const loop of outline) {
    const first = edges.length;
    for (let i = 0, p = loop.length - 2; i < loop.length; p = i, i += 2) {
      const y0 = loop[p + 1];
      const y1 = loop[i + 1];
      edges.push({
        x0: loop[p],
        y0,
        x1: loop[i],
        y1,
        top: Math.min(y0, y1),
        bottom: Math.max(y0, y1),
        next: undefined,
      });
    }
    for (let e = first; e < edges.length; e++) edges[e].next = edges[e + 1] ?? edges[first];
  }
  return edges;
}

const sideOf = ({ x0, y0, x1, y1 }: Edge, x: number, y: number): number => (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0);
const straddles = (a: Edge, b: Edge): boolean => sideOf(b, a.x0, a.y0) * sideOf(b, a.x1, a.y1) <= 0;

/** For two edges that share some height. */
function meet(a: Edge, b: Edge): boolean {
  if (a.next === b || b.next === a) return false;
  if (Math.max(a.x0, a.x1) < Math.min(b.x0, b.x1) || Math.max(b.x0, b.x1) < Math.min(a.x0, a.x1)) return false;
  return straddles(a, b) && straddles(b, a);
}

/** A loop that goes once around its centre and never turns back, as most organs' do, cannot cross itself. */
function isStarShaped(loop: Loop): boolean {
  const [x, y] = centreOf([loop]);
  let [turning, laps] = [0, 0];
  for (let i = 0, p = loop.length - 2; i < loop.length; p = i, i += 2) {
    const turn = (loop[p] - x) * (loop[i + 1] - y) - (loop[i] - x) * (loop[p + 1] - y);
    if (Math.abs(turn) > 1e-9) turning += Math.sign(turn);
    if (loop[p + 1] <= y && loop[i + 1] > y) laps++;
  }
  return laps === 1 && 2 * Math.abs(turning) === loop.length;
}

function isTangled(outline: Outline): boolean {
  if (outline.length === 1 && isStarShaped(outline[0])) return false;
  const edges = edgesOf(outline).sort((a, b) => a.top - b.top);
  for (let a = 0; a < edges.length; a++) {
    for (let b = a + 1; b < edges.length && edges[b].top <= edges[a].bottom; b++)
      if (meet(edges[a], edges[b])) return true;
  }
  return false;
}

/**
 * Where no two edges cross or touch, as in nearly every outline: its loops, turned so that outer ones have positive
 * area and holes negative. Finding that out is several times as fast as clipping.
 */
export function untangled(outline: Outline): Outline | undefined {
  if (outline.length > MOST_LOOPS || outline.some((loop) => Math.abs(signedArea(loop)) < 1e-6) || isTangled(outline))
    return undefined;
  return outline.map((loop) => {
    const isHole = contains(
      outline.filter((other) => other !== loop),
      [loop[0], loop[1]],
    );
    return signedArea(loop) < 0 === isHole ? loop : loop.map((_, i) => loop[loop.length - 2 - i + 2 * (i & 1)]);
  });
}
