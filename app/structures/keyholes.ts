import { maxBy } from '../collections';
import { piecesOf } from './clipping';
import { loopOf, pointsOf, type Loop, type Outline } from './loop';

function joined(outer: Loop, hole: Loop): Loop {
  const [around, within] = [pointsOf(outer), pointsOf(hole)];
  const [x, y] = within[0];
  const nearest = maxBy(around.keys(), (i) => -Math.hypot(around[i][0] - x, around[i][1] - y)) ?? 0;
  return loopOf([...around.slice(0, nearest + 1), ...within, within[0], ...around.slice(nearest)]);
}

/** Joins each hole to the loop around it by a channel of no width, for systems that fill nested contours. */
export function withKeyholes(outline: Outline): Outline {
  const pieces = piecesOf(outline);
  return pieces.some((piece) => piece.length > 1) ? pieces.map((piece) => piece.reduce(joined)) : outline;
}
