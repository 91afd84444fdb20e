import type { AutoContours } from '../engines/auto-contour';
import type { Scores } from '../engines/training-record';
import { planeOf } from '../imaging/grid';
import { overlapOf } from '../review/metrics';
import { fillOutline, rasterise } from '../structures/rasterise';
import { loopOf } from '../structures/loop';
import type { LabelledCase } from './labelled-case';

const rounded = (value: number): number => Math.round(value * 1000) / 1000;

/** Dice, and the share of each organ that lies within its proposed region (He 2018, Eq. 6). */
export function scoreCase(
  { scan: { grid }, labels }: LabelledCase,
  { structures, regions }: AutoContours,
): Scores[string] {
  return Object.fromEntries(
    [...labels].map(([organ, label]) => {
      const drawn = rasterise(structures.find(({ name }) => name === organ)?.slices ?? new Map(), grid);
      const proposed = { grid, data: new Uint8Array(drawn.data.length) };
      const region = regions[organ];
      grid.z.forEach((zMm, k) => {
        if (!region || zMm < region.min[2] || zMm > region.max[2]) return;
        const [[left, top], [right, bottom]] = [region.min, region.max];
        fillOutline(
          [
            loopOf([
              [left, top],
              [right, top],
              [right, bottom],
              [left, bottom],
            ]),
          ],
          grid,
          planeOf(proposed, k),
        );
      });
      return [
        organ,
        {
          dice: rounded(overlapOf(label.mask, drawn).dice),
          regionCoverage: overlapOf(label.mask, proposed).sensitivity,
        },
      ];
    }),
  );
}
