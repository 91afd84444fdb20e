import { pointsOf } from '../../app/structures/loop';

/** Every edge is run once in each direction. */
export function isClosed({ triangles }) {
  const edges = Array.from(triangles, (from, i) => [from, triangles[i % 3 === 2 ? i - 2 : i + 1]]);
  const seen = new Set(edges.map(String));
  return seen.size === edges.length && edges.every(([from, to]) => from !== to && seen.has(`${to},${from}`));
}

export function crossesItself(outline) {
  const edges = outline.flatMap((loop) => pointsOf(loop).map((from, i, all) => [from, all[(i + 1) % all.length]]));
  const side = ([a, b], c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const straddles = (edge, [from, to]) => side(edge, from) * side(edge, to) < 0;
  return edges.some((edge, i) => edges.slice(0, i).some((other) => straddles(edge, other) && straddles(other, edge)));
}
