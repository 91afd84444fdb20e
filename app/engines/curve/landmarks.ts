import { componentAbove, type Component } from '../../imaging/components';
import type { Grid } from '../../imaging/grid';
import type { Vec3 } from '../../imaging/vector';

const HEAD_HEIGHT_MM = 24;

/** The femur's landmark: the centroid of the upper part of its head, whatever length of shaft the scan holds. */
export function femoralHeadOf(femur: Component, grid: Grid): Vec3 {
  return componentAbove(femur, grid, femur.box.max[2] - HEAD_HEIGHT_MM).centroid;
}
