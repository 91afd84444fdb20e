import { clamp } from '../../collections';
import { depthBelow } from '../../imaging/depth';
import { boxOf, coveringGrid, padBox, voxelCount } from '../../imaging/grid';
import { resample } from '../../imaging/resample';
import type { Finding } from '../curve/engine';
import { CHANNELS, LIKELIHOOD, pointAtSurface, type Field } from '../forest/field';
import type { Level } from '../forest/plan';

const SPACING_MM = 3;
/** The likelihood rises from nothing to full over twice this depth, about as a coarse forest's does. */
const SOFT_EDGE_MM = 6;

/** The network's result, written as the field that a coarser forest would have handed to `level`. */
export function seedField({ margin, box }: Pick<Finding, 'margin' | 'box'>, level: Level): Field {
  const grid = coveringGrid(padBox(box, level.marginMm + level.reachMm / 2), SPACING_MM);
  const depths = depthBelow(resample(margin, grid), 0).data;
  const data = new Uint8Array(CHANNELS * voxelCount(grid));
  for (let i = 0; i < depths.length; i++)
    data[CHANNELS * i + LIKELIHOOD] = 255 * clamp(0.5 + depths[i] / (2 * SOFT_EDGE_MM), 0, 1);
  const field = { grid, core: boxOf(grid), reachMm: level.reachMm, data };
  pointAtSurface(field, depths);
  return field;
}
