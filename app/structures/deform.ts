import type { Grid } from '../imaging/grid';
import type { Vec3 } from '../imaging/vector';
import { normalised } from './clipping';
import { densified, loopOf, nearestOn, type Point } from './loop';
import { mapOutlines, type Slices } from './structure';
import { simplified } from './tidy';

const EDGE_MM = 1;

/**
 * Pulls the surface at `grip` by `pull`, with a falloff that reaches zero `radiusMm` away in 3D.
 * The pull goes in short steps that follow the hand, so that a long one cannot fold an outline over itself.
 */
export function deformed(slices: Slices, grid: Grid, grip: Vec3, pull: Point, radiusMm: number): Slices {
  const steps = Math.ceil((4 * Math.hypot(...pull)) / radiusMm);
  if (steps === 0) return slices;
  const [stepX, stepY] = [pull[0] / steps, pull[1] / steps];
  return mapOutlines(slices, (outline, slice) => {
    const riseSquared = (grid.z[slice] - grip[2]) ** 2;
    const nearestMm = nearestOn(outline, [grip[0], grip[1]])?.distanceMm ?? Infinity;
    if (riseSquared + nearestMm ** 2 >= radiusMm ** 2) return outline;
    const moved = outline.map((loop) => {
      let points = loop;
      for (let step = 0; step < steps; step++) {
        points = loopOf(densified(points, EDGE_MM));
        const [x, y] = [grip[0] + step * stepX, grip[1] + step * stepY];
        for (let i = 0; i < points.length; i += 2) {
          const weight =
            Math.max(1 - ((points[i] - x) ** 2 + (points[i + 1] - y) ** 2 + riseSquared) / radiusMm ** 2, 0) ** 2;
          points[i] += weight * stepX;
          points[i + 1] += weight * stepY;
        }
      }
      return simplified(points, 0.005);
    });
    return normalised(moved);
  });
}
