import { maxBy } from '../collections';
import { normalised } from './clipping';
import { contains, loopOf, pointsOf, signedArea, type Loop, type Outline } from './loop';

function joined(outer: Loop, hole: Loop): Loop {
  const [around, within] = [pointsOf(outer), pointsOf(hole)];
  const [x, y] = within[0];
  const nearest = maxBy(around.keys(), (i) => -Math.hypot(around[i][0] - x, around[i][1] - y)) ?? 0;
  return loopOf([...around.slice(0, nearest + 1), ...within, within[0], ...around.slice(nearest)]);
}

/** Joins each hole to the loop around it by a channel of no width, for systems that fill nested contours. */
export function withKeyholes(outline: Outline): Outline {
  const loops = normalised(outline);
  const holes = loops.filter((loop) => signedArea(loop) < 0);
  if (holes.length === 0) return outline;
  const outers = loops.filter((loop) => signedArea(loop) > 0).sort((a, b) => signedArea(a) - signedArea(b));
  const result = [...outers];
  for (const hole of holes) {
    const parent = outers.findIndex(
      (outer) => signedArea(outer) > -signedArea(hole) && pointsOf(hole).some((point) => contains([outer], point)),
    );
    result[parent] = joined(result[parent], hole);
  }
  return result;
}
