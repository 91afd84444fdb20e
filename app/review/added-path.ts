import { groupBy, sum } from '../collections';
import { densified, type Outline } from '../structures/loop';
import type { Slices } from '../structures/structure';

const STEP_MM = 0.25;

interface Step {
  readonly x: number;
  readonly y: number;
  readonly lengthMm: number;
}

function stepsAlong(outline: Outline): Step[] {
  return outline.flatMap((loop) =>
    densified(loop, STEP_MM).map(([x, y], i, points) => {
      const [toX, toY] = points[(i + 1) % points.length];
      return { x: (x + toX) / 2, y: (y + toY) / 2, lengthMm: Math.sqrt((toX - x) ** 2 + (toY - y) ** 2) };
    }),
  );
}

/** The length of the reference's outlines that lies over `toleranceMm` from the test's on the same slice: what a person would draw. */
export function addedPathMm(reference: Slices, test: Slices, toleranceMm: number): number {
  const cellOf = (x: number, y: number): number => Math.floor(x / toleranceMm) * 1e6 + Math.floor(y / toleranceMm);
  const around = [0, -1, 1].flatMap((i) => [0, -1, 1].map((j) => i * 1e6 + j));
  return sum(
    [...reference].map(([slice, outline]) => {
      if (outline === test.get(slice)) return 0;
      const cells = groupBy(stepsAlong(test.get(slice) ?? []), ({ x, y }) => cellOf(x, y));
      const isMet = ({ x, y }: Step): boolean =>
        around.some((offset) =>
          cells.get(cellOf(x, y) + offset)?.some((step) => (step.x - x) ** 2 + (step.y - y) ** 2 <= toleranceMm ** 2),
        );
      return sum(stepsAlong(outline).map((step) => (isMet(step) ? 0 : step.lengthMm)));
    }),
  );
}
