import { clamp } from '../../collections';
import { findComponents } from '../../imaging/components';
import { depthBelow } from '../../imaging/depth';
import { boxOf, coveringGrid, padBox, voxelCount, type Box, type Volume } from '../../imaging/grid';
import { resample } from '../../imaging/resample';
import { CHANNELS, LIKELIHOOD, pointAtSurface, type Field } from '../forest/field';
import type { Level } from '../forest/plan';

const SPACING_MM = 3;
/** The likelihood rises from nothing to full over twice this depth, about as a coarse forest's does. */
const SOFT_EDGE_MM = 6;

/** The box of the organ in a margin that is positive inside it. */
export const boxInside = (margin: Volume<Float32Array>): Box =>
  findComponents(margin, 0).at(0)?.box ?? boxOf(margin.grid);

/** The network's result, written as the field that a coarser forest would have handed to `level`. */
export function seedField(margin: Volume<Float32Array>, level: Level): Field {
  const grid = coveringGrid(padBox(boxInside(margin), level.marginMm + level.reachMm / 2), SPACING_MM);
  const depths = depthBelow(resample(margin, grid), 0);
  const field = { grid, core: boxOf(grid), reachMm: level.reachMm, data: new Uint8Array(CHANNELS * voxelCount(grid)) };
  pointAtSurface(field, depths);
  depths.data.forEach(
    (mm, i) => (field.data[CHANNELS * i + LIKELIHOOD] = 255 * clamp(0.5 + mm / (2 * SOFT_EDGE_MM), 0, 1)),
  );
  return field;
}
