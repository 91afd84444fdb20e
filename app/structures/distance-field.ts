import { coveringAxis, firstAtOrAbove, planeSize, type Box, type Grid } from '../imaging/grid';
import { signedArea, type Loop, type Outline } from './loop';
import { fillOutline } from './rasterise';
import { simplified } from './tidy';
import { tracePlane } from './trace';

export type Plane = Pick<Grid, 'x' | 'y'>;

const MOST_PIXELS_ACROSS = 160;
const SPECK_MM2 = 0.5;
const TOLERANCE_MM = 0.02;

/** Pixels over a box. Distances are smooth, so a large structure loses little on coarser pixels. */
export function fieldPlane({ min, max }: Box, finestMm = 0.75): Plane {
  const spacingMm = Math.max(finestMm, Math.max(max[0] - min[0], max[1] - min[1]) / MOST_PIXELS_ACROSS);
  const axis = (a: number): Float64Array => coveringAxis(min[a] - 2 * spacingMm, max[a] + 2 * spacingMm, spacingMm);
  return { x: axis(0), y: axis(1) };
}

/** Each pixel's exact distance to the outline, positive inside, and held to `reachMm` either way. */
export function depthField(outline: Outline, plane: Plane, reachMm: number): Float32Array {
  const { x, y } = plane;
  const field = new Float32Array(planeSize(plane)).fill(reachMm * reachMm);
  for (const loop of outline.map((each) => simplified(each, TOLERANCE_MM))) {
    for (let i = 0, p = loop.length - 2; i < loop.length; p = i, i += 2) {
      const [ax, ay, dx, dy] = [loop[p], loop[p + 1], loop[i] - loop[p], loop[i + 1] - loop[p + 1]];
      const inverseLength = 1 / (dx * dx + dy * dy || 1);
      const left = firstAtOrAbove(x, ax + Math.min(dx, 0) - reachMm);
      const right = firstAtOrAbove(x, ax + Math.max(dx, 0) + reachMm);
      const bottom = firstAtOrAbove(y, ay + Math.max(dy, 0) + reachMm);
      for (let row = firstAtOrAbove(y, ay + Math.min(dy, 0) - reachMm); row < bottom; row++) {
        const py = y[row] - ay;
        for (let column = left, at = row * x.length + left; column < right; column++, at++) {
          const px = x[column] - ax;
          const along = (px * dx + py * dy) * inverseLength;
          const t = along < 0 ? 0 : along > 1 ? 1 : along;
          const squared = (px - t * dx) * (px - t * dx) + (py - t * dy) * (py - t * dy);
          if (squared < field[at]) field[at] = squared;
        }
      }
    }
  }
  const inside = new Uint8Array(field.length);
  fillOutline(outline, plane, inside);
  for (let i = 0; i < field.length; i++) field[i] = inside[i] ? Math.sqrt(field[i]) : -Math.sqrt(field[i]);
  return field;
}

export function outlineOfField(field: Float32Array, plane: Plane): Loop[] {
  return tracePlane(field, plane, 0)
    .filter((loop) => Math.abs(signedArea(loop)) > SPECK_MM2)
    .map((loop) => simplified(loop, TOLERANCE_MM));
}
