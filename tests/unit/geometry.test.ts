import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { evenAxis } from '../../app/imaging/grid';
import { difference, intersection, union } from '../../app/structures/booleans';
import { largestPiece, smoothed, withoutHoles } from '../../app/structures/clean-up';
import { areaMm2, normalised, overlap, subtract, unite } from '../../app/structures/clipping';
import { interpolateBetween } from '../../app/structures/interpolate';
import { boundsOf, contains, loopOf, pointsOf, signedArea } from '../../app/structures/loop';
import { uniformMargins, withMargin } from '../../app/structures/margin';
import { rasterise } from '../../app/structures/rasterise';
import { sectionOf } from '../../app/structures/section';
import { boxOfSlices, slicesFrom } from '../../app/structures/structure';
import { tracePlane, traceVolume } from '../../app/structures/trace';
import { untangled } from '../../app/structures/untangled';
import { volumeCc } from '../../app/structures/volume';
import {
  anyOutline,
  anySlices,
  circle,
  circlePoints,
  evenGrid,
  prism,
  rectangle,
  sphere,
  sphereCc,
  unevenGrid,
} from '../support/shapes';

const grid = evenGrid();
const cc = (slices) => volumeCc(slices, grid);
const expectNear = (got, wanted, within) =>
  got.forEach((value, i) => expect(Math.abs(value - wanted[i]), `${got} against ${wanted}`).toBeLessThan(within));

it('mask to contour to mask is exact', () => {
  const small = { x: evenAxis(-3.3, 0.977, 9), y: evenAxis(7, 1.3, 8), z: Float64Array.of(0, 5) };
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 144, maxLength: 144, max: 1 }), (data) => {
      expect(rasterise(traceVolume({ grid: small, data }, 0.5, small), small).data).toEqual(data);
    }),
    { numRuns: 300 },
  );
});

it('tracing finds a boundary between pixel centres', () => {
  const field = Float32Array.from([...grid.y].flatMap((y) => [...grid.x].map((x) => 10.3 - Math.hypot(x - 0.4, y))));
  const [loop] = tracePlane(field, grid, 0);
  for (const [x, y] of pointsOf(loop)) expect(Math.hypot(x - 0.4, y)).toBeCloseTo(10.3, 1);
});

it('an outline that needs no clipping gets the loops that clipping would give it', () => {
  const corner = fc.tuple(fc.integer({ min: 0, max: 6 }), fc.integer({ min: 0, max: 6 }));
  const onLattice = fc.array(fc.array(corner, { minLength: 3, maxLength: 5 }).map(loopOf), {
    minLength: 1,
    maxLength: 2,
  });
  const areasOf = (outline) => outline.map(signedArea).sort((a, b) => a - b);
  let plain = 0;
  fc.assert(
    fc.property(fc.oneof(anyOutline, onLattice), (outline) => {
      plain += Number(untangled(outline) !== undefined);
      expect(areasOf(normalised(outline))).toEqual(areasOf(unite(outline, [])).map((mm2) => expect.closeTo(mm2, 3)));
    }),
    { numRuns: 3000 },
  );
  expect(plain).toBeGreaterThan(200);
  expect(areasOf(untangled([circle(3), circle(9), circle(6)])).map(Math.sign)).toEqual([-1, 1, 1]);
});

describe('booleans', () => {
  const expectSameSet = (a, b) => expect(cc(difference(a, b)) + cc(difference(b, a))).toBeLessThan(0.002);

  it('obey set algebra', () => {
    fc.assert(
      fc.property(anySlices, anySlices, anySlices, (a, b, c) => {
        expect(cc(union(a, b)) + cc(intersection(a, b))).toBeCloseTo(cc(a) + cc(b), 2);
        expectSameSet(union(a, b), union(b, a));
        expectSameSet(union(difference(a, b), intersection(a, b)), a);
        expectSameSet(intersection(a, union(b, c)), union(intersection(a, b), intersection(a, c)));
        expectSameSet(difference(a, union(b, c)), intersection(difference(a, b), difference(a, c)));
      }),
    );
  });

  it('agree with even-odd filling where edges coincide and double back', () => {
    const corner = fc.tuple(fc.nat(4), fc.nat(4));
    const outline = fc.array(fc.array(corner, { minLength: 3, maxLength: 10 }).map(loopOf), { maxLength: 3 });
    const probes = Array.from({ length: 64 }, (_, i) => [0.2137 + (i % 8) / 2, 0.0871 + (i >> 3) / 2]);
    fc.assert(
      fc.property(outline, outline, (a, b) => {
        const results = [unite(a, b), subtract(a, b), overlap(a, b)];
        for (const point of probes) {
          const [inA, inB] = [contains(a, point), contains(b, point)];
          expect(results.map((result) => contains(result, point))).toEqual([inA || inB, inA && !inB, inA && inB]);
        }
      }),
      { numRuns: 400 },
    );
  });

  it('leave alone what they do not change', () => {
    const ball = sphere(grid, 20);
    expect(difference(ball, sphere(grid, 10, [40, 0, 0]))).toBe(ball);
    expect(union(ball, sphere(grid, 10))).toBe(ball);
  });
});

describe('margins', () => {
  it.each([
    ['3 mm', evenGrid()],
    ['1 mm', evenGrid(1)],
    ['uneven', unevenGrid()],
  ])('grow a sphere by 7 mm to its true volume on %s slices', (_, slices) => {
    fc.assert(
      fc.property(fc.integer({ min: 150, max: 300 }), fc.integer({ min: 0, max: 99 }), (radius, height) => {
        const grown = withMargin(sphere(slices, radius / 10, [0.3, 0, height / 10]), slices, uniformMargins(7), 'grow');
        expect(Math.abs(volumeCc(grown, slices) / sphereCc(radius / 10 + 7) - 1)).toBeLessThan(0.02);
      }),
      { numRuns: 25 },
    );
  });

  it('shrink a sphere', () => {
    expectNear(
      [cc(withMargin(sphere(grid, 27, [0, 0, 1]), grid, uniformMargins(7), 'shrink')) / sphereCc(20)],
      [1],
      0.03,
    );
  });

  it.each([
    ['grow', 1],
    ['shrink', -1],
  ])('%s each of six sides by its own amount', (direction, sign) => {
    const margins = { left: 2, right: 4, anterior: 7, posterior: 0, superior: 9, inferior: 3 };
    const { min, max } = boxOfSlices(
      withMargin(prism(10, 30, [rectangle(-20, -20, 20, 20)]), grid, margins, direction),
      grid,
    );
    expectNear(
      [...min, ...max],
      [-20 - 4 * sign, -20 - 7 * sign, -30 - 3 * sign, 20 + 2 * sign, 20, 30 + 9 * sign],
      0.1,
    );
  });

  it('narrow a hole as they grow, and keep to the slices when there is no vertical margin', () => {
    const flat = { ...uniformMargins(3), left: 3.001, superior: 0, inferior: 0 };
    const grown = withMargin(prism(10, 12, [circle(30), circle(15)]), grid, flat, 'grow');
    expect([...grown.keys()]).toEqual([10, 11, 12]);
    expectNear([areaMm2(grown.get(11)) / (Math.PI * (33 ** 2 - 12 ** 2))], [1], 0.005);
  });

  it('do not shrink away from the end of the scan', () => {
    expect(withMargin(prism(0, 40, [circle(30)]), grid, uniformMargins(5), 'shrink').size).toBe(41);
  });
});

it('interpolation blends shape and place by true slice position', () => {
  const uneven = unevenGrid();
  const ends = slicesFrom([
    [0, [circle(10, [-30, 0])]],
    [3, [circle(20, [20, 0])]],
  ]);
  const filled = interpolateBetween(ends, ends.keys(), uneven);
  expectNear(boundsOf(filled.get(1)), [-32, -12, -8, 12], 0.1);
  expect(filled.get(3)).toBe(ends.get(3));
  expect(interpolateBetween(ends, ends.keys(), uneven, 9)).toBe(ends);
});

it('the largest piece is judged in 3D, and keeps its holes', () => {
  const tall = prism(5, 25, [circle(10), circle(4)]);
  const kept = largestPiece(union(tall, prism(10, 11, [circle(20, [40, 0])])), grid);
  expect(cc(kept)).toBeCloseTo(cc(tall), 3);
  expect(cc(withoutHoles(kept))).toBeCloseTo(cc(prism(5, 25, [circle(10)])), 3);
});

it('smoothing removes ripples and keeps the volume', () => {
  const rippled = loopOf(
    circlePoints(20).map(([x, y], i) => [x, y].map((mm) => mm * (1 + 0.08 * Math.sin((i * Math.PI) / 3)))),
  );
  const smooth = smoothed(prism(10, 20, [rippled]), grid, 3);
  for (const [x, y] of pointsOf(smooth.get(15)[0])) expectNear([Math.hypot(x, y)], [20], 0.4);
  expectNear([cc(smoothed(sphere(grid, 20), grid, 3)) / cc(sphere(grid, 20))], [1], 0.02);
});

it('a section of a hollow sphere is a ring in the right place', () => {
  const shell = difference(sphere(grid, 25, [5, -8, 6]), sphere(grid, 12, [5, -8, 6]));
  const ring = sectionOf(shell, grid, 0, 5);
  expectNear(boundsOf(ring), [-33, -19.5, 17, 31.5], 0.2);
  expect([contains(ring, [-8, 6]), contains(ring, [10, 6])]).toEqual([false, true]);
});
