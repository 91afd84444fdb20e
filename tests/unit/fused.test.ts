import { expect, it } from 'vitest';
import { mean, range } from '../../app/collections';
import { surfacePeaks } from '../../app/engines/curve/peaks';
import { refineMesh } from '../../app/engines/fused/refine';
import { seedField } from '../../app/engines/fused/seed';
import { findComponents } from '../../app/imaging/components';
import { evenAxis, voxelCount } from '../../app/imaging/grid';
import { withoutStreaks } from '../../app/imaging/streaks';
import { cutMesh } from '../../app/meshes/cut';
import { boxOfMesh } from '../../app/meshes/mesh';
import { doubtOf } from '../../app/review/doubt';
import { worstSpot } from '../../app/review/places';
import { curveHeatmaps } from '../../app/training/curves';
import { phantom } from '../support/phantom';
import { sphere } from '../support/shapes';

const grid = { x: evenAxis(-45, 1.25, 72), y: evenAxis(-45, 1.25, 72), z: evenAxis(-45, 3, 31) };

function volume(at, on = grid) {
  const data = new Float32Array(voxelCount(on));
  let i = 0;
  for (const z of on.z) for (const y of on.y) for (const x of on.x) data[i++] = at(x, y, z);
  return { grid: on, data };
}

const ball = (radius, blurMm, on) =>
  volume((...at) => 1 / (1 + Math.exp((Math.hypot(...at) - radius) / blurMm)) - 0.5, on);
const found = (margin) => ({ margin, box: findComponents(margin, 0)[0].box });
const radiusOf = (evidence) => boxOfMesh(refineMesh(evidence)).max[0];

it("with nothing else to go by, the mesh keeps to the network's boundary", () => {
  expect(Math.abs(radiusOf(found(ball(22, 1))) - 22)).toBeLessThan(0.5);
});

it('the forest moves a vague boundary further than a sharp one', () => {
  const field = seedField(found(ball(28, 1)), { marginMm: 14, reachMm: 20 });
  const [sharp, vague] = [0.5, 6].map((blurMm) => radiusOf({ ...found(ball(22, blurMm)), field }) - 22);
  expect(sharp).toBeLessThan(1);
  expect(vague).toBeGreaterThan(sharp + 1);
});

it('a curve draws the surface towards itself, and only nearby', () => {
  const curves = {
    z: grid.z,
    points: Array.from(grid.z, (z) => (Math.abs(z) < 10 ? [{ point: [26, 0], strength: 1 }] : [])),
  };
  const { min, max } = boxOfMesh(refineMesh({ ...found(ball(22, 6)), curves }));
  expect(max[0]).toBeGreaterThan(-min[0] + 0.7);
});

it('an organ that the scan cuts keeps its last slice', () => {
  const cut = { ...grid, z: evenAxis(-45, 3, 16) };
  const slices = cutMesh(refineMesh(found(ball(22, 1, cut))), cut.z);
  expect(Math.max(...slices.get(15)[0])).toBeGreaterThan(21);
});

it('reads back the curves that training draws', () => {
  const one = { ...grid, z: Float64Array.of(0) };
  const heatmaps = curveHeatmaps(
    volume((x, y) => Number(Math.hypot(x - 5, y) < 20), one),
    5,
  );
  const [points] = surfacePeaks(
    Float32Array.from(heatmaps, (code) => code / 255),
    one,
    1,
  );
  [
    [5, -20],
    [5, 20],
    [25, 0],
    [-15, 0],
  ].forEach(([x, y], i) => expect(Math.hypot(points[i].point[0] - x, points[i].point[1] - y)).toBeLessThan(2));
});

it('doubt lies where two opinions part, also just beyond the organ', () => {
  const drawn = sphere(grid, 20);
  const inside = (x, y, z) => Math.hypot(x, y, z) < 20;
  const bulge = (x, y, z) => (z === 6 && Math.hypot(x - 20, y) < 9) || (z === 21 && Math.hypot(x, y) < 8);
  const doubt = doubtOf(
    'Prostate',
    drawn,
    drawn,
    [volume((...at) => Number(inside(...at))), volume((...at) => Number(inside(...at) || bulge(...at)))],
    grid,
  );
  const peaks = [...doubt].filter(([k, { areaMm2 }]) =>
    [k - 1, k + 1].every((next) => !(doubt.get(next)?.areaMm2 > areaMm2)),
  );
  expect(peaks.map(([k]) => k)).toEqual([17, 22]);
  expect(worstSpot(doubt.get(17))[0]).toBeGreaterThan(17);
  expect(worstSpot(doubt.get(22))).toBeUndefined();
});

it('takes out the streaks and the shade around metal, and leaves the anatomy', () => {
  const wide = { x: evenAxis(-150, 2, 151), y: evenAxis(-150, 2, 151), z: evenAxis(0, 3, 3) };
  const anatomy = (x, y) => (Math.hypot(x - 80, y) < 15 ? 3000 : Math.hypot(x + 20, y) < 25 ? 40 : -90);
  const artefact = (x, y) => (9000 * (Math.sin(24 * Math.atan2(y, x - 80)) - 0.3)) / (Math.hypot(x - 80, y) + 40);
  const { scan } = phantom(wide, (x, y, z) => (z > 3 ? anatomy(Math.min(x, 50), y) : anatomy(x, y) + artefact(x, y)));
  const truth = phantom(wide, anatomy).scan.data;
  const errorOf = ({ data }) =>
    mean(
      range(0, 151 * 151)
        .filter((i) => i % 151 < 90)
        .map((i) => Math.abs(data[i] - truth[i])),
    );
  const cleaned = withoutStreaks(scan, [{ min: [60, -20, 0], max: [100, 20, 3] }], 2500);
  expect(errorOf(cleaned)).toBeLessThan(errorOf(scan) / 3);
});
