import { groupBy, sum } from '../collections';
import type { Outline } from '../structures/loop';
import type { Slices } from '../structures/structure';

const STEP_MM = 0.25;
const CELLS_AROUND = [0, -1, 1].flatMap((i) => [0, -1, 1].map((j) => i * 1e6 + j));

interface Step {
  readonly x: number;
  readonly y: number;
  readonly lengthMm: number;
}

/** The middles of equal steps along each edge. */
function stepsAlong(outline: Outline): Step[] {
  const steps: Step[] = [];
  for (const loop of outline) {
    for (let i = 0, p = loop.length - 2; i < loop.length; p = i, i += 2) {
      const [dx, dy] = [loop[i] - loop[p], loop[i + 1] - loop[p + 1]];
      const edgeMm = Math.sqrt(dx * dx + dy * dy);
      const count = Math.ceil(edgeMm / STEP_MM);
      for (let s = 0.5; s < count; s++)
        steps.push({ x: loop[p] + (s / count) * dx, y: loop[p + 1] + (s / count) * dy, lengthMm: edgeMm / count });
    }
  }
  return steps;
}

/** Says of each step in turn whether it lies within `toleranceMm` of one of `steps`. */
function matcher(steps: readonly Step[], toleranceMm: number): (step: Step) => boolean {
  const cellOf = ({ x, y }: Step): number => Math.floor(x / toleranceMm) * 1e6 + Math.floor(y / toleranceMm);
  const cells = groupBy(steps, cellOf);
  let last: Step | undefined;
  return (step) => {
    const isNear = ({ x, y }: Step): boolean => (step.x - x) ** 2 + (step.y - y) ** 2 <= toleranceMm ** 2;
    // Steps are short, so what met the last one usually meets this.
    if (last && isNear(last)) return true;
    return CELLS_AROUND.some((offset) => (last = cells.get(cellOf(step) + offset)?.find(isNear)));
  };
}

/** The length of the reference's outlines that lies over `toleranceMm` from the test's on the same slice: what a person would draw. */
export function addedPathMm(reference: Slices, test: Slices, toleranceMm: number): number {
  return sum(
    [...reference].map(([slice, outline]) => {
      if (outline === test.get(slice)) return 0;
      const isMet = matcher(stepsAlong(test.get(slice) ?? []), toleranceMm);
      return sum(stepsAlong(outline).map((step) => (isMet(step) ? 0 : step.lengthMm)));
    }),
  );
}
