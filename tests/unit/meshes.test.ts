import fc from 'fast-check';
import { expect, it } from 'vitest';
import { range, sum } from '../../app/collections';
import { boxOf, planeOf } from '../../app/imaging/grid';
import { cutMesh } from '../../app/meshes/cut';
import { ellipsoidIn } from '../../app/meshes/ellipsoid';
import { transformedTowards } from '../../app/meshes/fit';
import { boxOfMesh, normalsOf } from '../../app/meshes/mesh';
import { rebuilt } from '../../app/meshes/rebuild';
import { remeshed } from '../../app/meshes/remesh';
import { smoothed } from '../../app/meshes/smooth';
import { depthVolume } from '../../app/structures/depth-volume';
import { signedArea } from '../../app/structures/loop';
import { tracePlane } from '../../app/structures/trace';
import { volumeCc } from '../../app/structures/volume';
import { seededRandom } from '../../app/training/synthetic/random';
import { crossesItself, isClosed } from '../support/meshes';
import { circle, evenGrid, prism, sphereCc, unevenGrid } from '../support/shapes';

const ball = (radius, edgeMm = 4) =>
  ellipsoidIn({ min: [-radius, -radius, -radius], max: [radius, radius, radius] }, edgeMm);
const BALL = ball(25);

function shaken(mesh, seed, mostMm) {
  const random = seededRandom(seed);
  return { ...mesh, points: mesh.points.map((mm) => mm + random(-mostMm, mostMm)) };
}

it('a ball has outward normals, and its contours hold its volume on even and uneven slices', () => {
  const normals = normalsOf(BALL);
  BALL.points.forEach((mm, i) => expect(normals[i]).toBeCloseTo(mm / 25, 0.7));
  for (const grid of [evenGrid(), unevenGrid()])
    expect(volumeCc(cutMesh(BALL, grid.z), grid) / sphereCc(25)).toBeCloseTo(1, 1.2);
});

it('remeshing keeps any mesh closed and of genus 0', () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 0, max: 12 }), fc.integer({ min: 3, max: 60 }), (seed, mostMm, edgeMm) => {
      let mesh = ball(14);
      for (const pass of range(0, 6)) mesh = remeshed(shaken(mesh, seed + pass, mostMm), edgeMm);
      return isClosed(mesh) && mesh.points.length / 3 - mesh.triangles.length / 6 === 2;
    }),
  );
});

it.each([2, 8])('remeshing brings the edges to about %i mm', (edgeMm) => {
  const { points, triangles } = range(0, 30).reduce((mesh) => smoothed(remeshed(mesh, edgeMm), 1), BALL);
  const lengths = range(0, triangles.length / 3).map((t) =>
    Math.hypot(...[0, 1, 2].map((a) => points[3 * triangles[3 * t] + a] - points[3 * triangles[3 * t + 1] + a])),
  );
  expect(sum(lengths) / lengths.length / edgeMm).toBeCloseTo(1, 0.3);
});

it('smoothing removes noise and keeps the size', () => {
  const errorMm = ({ points }) =>
    sum(range(0, points.length / 3).map((v) => Math.abs(Math.hypot(...points.subarray(3 * v, 3 * v + 3)) - 25))) /
    (points.length / 3);
  const noisy = shaken(BALL, 1, 1);
  expect(errorMm(smoothed(noisy, 5))).toBeLessThan(0.6 * errorMm(noisy));
});

it('the contours of a mesh that passes through itself do not cross', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const outlines = [...cutMesh(shaken(BALL, seed, 7), evenGrid(12).z).values()];
      expect(outlines.length).toBeGreaterThan(3);
      for (const outline of outlines) {
        expect(crossesItself(outline)).toBe(false);
        expect(outline.every((loop) => signedArea(loop) > 0)).toBe(true);
      }
    }),
    { numRuns: 20 },
  );
});

it('rebuilding joins two lobes across a slit, and keeps any mesh closed', () => {
  const lobe = (fromX) => ellipsoidIn({ min: [fromX, -30, -30], max: [fromX + 24, 30, 30] }, 3);
  const [left, right] = [lobe(-24.5), lobe(0.5)];
  const lobes = {
    points: Float64Array.of(...left.points, ...right.points),
    triangles: Int32Array.of(...left.triangles, ...right.triangles.map((vertex) => vertex + left.points.length / 3)),
  };
  const grid = evenGrid();
  const [before, after] = [lobes, rebuilt(lobes, 3)].map((mesh) => cutMesh(mesh, grid.z));
  expect([before.get(20).length, after.get(20).length]).toEqual([2, 1]);
  expect(volumeCc(after, grid) / volumeCc(before, grid)).toBeCloseTo(1, 0.5);
  fc.assert(
    fc.property(fc.nat(), (seed) => isClosed(rebuilt(shaken(BALL, seed, 20), 4))),
    { numRuns: 15 },
  );
});

it('each kind of transform recovers one of its own kind, and no more', () => {
  const { points } = ellipsoidIn(boxOf(evenGrid(20, 0.3)), 12);
  const mapped = (rows, shift) =>
    points.map((_, i) => shift[i % 3] + sum(rows[i % 3].map((factor, a) => factor * points[i - (i % 3) + a])));
  const errorMm = (to, kind) => Math.max(...transformedTowards(points, to, kind).map((mm, i) => Math.abs(mm - to[i])));
  fc.assert(
    fc.property(fc.integer({ min: 5, max: 170 }), fc.tuple(fc.nat(99), fc.nat(99), fc.nat(99)), (degrees, shift) => {
      const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
      // prettier-ignore
      const [moved, turned, sheared, mirrored] = [
        [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        [[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]],
        [[1.2, sin, 0], [0, 0.8, 0], [0.1, 0, 1]],
        [[-1, 0, 0], [0, 1, 0], [0, 0, 1]],
      ].map((rows) => mapped(rows, shift));
      expect(
        Math.max(errorMm(moved, 'translation'), errorMm(turned, 'rigid'), errorMm(sheared, 'affine')),
      ).toBeLessThan(1e-6);
      expect(
        Math.min(errorMm(turned, 'translation'), errorMm(sheared, 'rigid'), errorMm(mirrored, 'rigid')),
      ).toBeGreaterThan(1);
    }),
  );
  expect(boxOfMesh({ points }).max[2]).toBeCloseTo(60);
});

it('a wall of 2 mm has no holes in the field that the 3D view draws', () => {
  const depths = depthVolume(prism(10, 30, [circle(18), circle(16)]), evenGrid());
  expect(tracePlane(planeOf(depths, depths.grid.z.length >> 1), depths.grid, 0)).toHaveLength(2);
});
