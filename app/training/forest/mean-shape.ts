import { mean } from '../../collections';
import { deformFreely, fieldGuide } from '../../engines/forest/deform';
import { CHANNELS, LIKELIHOOD, pointAtSurface } from '../../engines/forest/field';
import { DepthProbe } from '../../imaging/depth';
import { boxOf, coveringGrid, padBox, voxelCount, type Box } from '../../imaging/grid';
import { scale, vector } from '../../imaging/vector';
import { ellipsoidIn } from '../../meshes/ellipsoid';
import type { Mesh } from '../../meshes/mesh';
import type { Organ } from '../../structures/organs';
import type { Patient } from './patient';
import { mirrorOf } from './warp';

const SPACING_MM = 2;
const MARGIN_MM = 16;
const REACH_MM = 40;
const WRAPPING = { iterations: 60, smoothingPasses: 1 };

/**
 * An organ's mean shape about the origin. Each whole example and its mirror image is stretched to the mean box, their
 * depths are averaged, and a mesh is wrapped around the result. So no vertices need to correspond between patients.
 */
export function meanShape(patients: readonly Patient['organs'][], organ: Organ, edgeMm: number): Mesh | undefined {
  const examples = patients
    .flatMap((organs) => [
      { shape: organs[organ], side: 1 },
      { shape: organs[mirrorOf(organ)], side: -1 },
    ])
    .flatMap(({ shape, side }) =>
      shape?.isWhole ? [{ ...shape.box, probe: new DepthProbe(shape.depths), side }] : [],
    );
  if (examples.length === 0) return undefined;
  const half = vector((a) => mean(examples.map(({ min, max }) => (max[a] - min[a]) / 2)));
  const box: Box = { min: scale(half, -1), max: half };
  const grid = coveringGrid(padBox(box, MARGIN_MM), SPACING_MM);
  const depths = new Float32Array(voxelCount(grid));
  let voxelsInside = 0;
  for (const { min, max, probe, side } of examples) {
    const [xs, ys, zs] = [grid.x.map((mm) => side * mm), grid.y, grid.z].map((axis, a) =>
      axis.map((mm) => min[a] + ((max[a] - min[a]) * (1 + mm / half[a])) / 2),
    );
    let i = 0;
    for (const z of zs) {
      for (const y of ys) {
        for (const x of xs) {
          const depthMm = probe.depthAt(x, y, z);
          depths[i++] += depthMm / examples.length;
          if (depthMm > 0) voxelsInside += 1 / examples.length;
        }
      }
    }
  }
  // Averaging thins a shape, so its surface is put where it has the examples' mean volume.
  const surfaceMm = depths.toSorted()[depths.length - Math.ceil(voxelsInside)];
  depths.forEach((depthMm, i) => (depths[i] = depthMm - surfaceMm));
  const field = { grid, core: boxOf(grid), reachMm: REACH_MM, data: new Uint8Array(CHANNELS * depths.length) };
  pointAtSurface(field, depths);
  depths.forEach((depthMm, i) => (field.data[CHANNELS * i + LIKELIHOOD] = depthMm > 0 ? 255 : 0));
  return deformFreely(ellipsoidIn(box, edgeMm), fieldGuide(field, 1), edgeMm, WRAPPING);
}
