import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findComponents } from '../../app/imaging/components';
import { distanceTo, distancesAt } from '../../app/imaging/distance';
import { gaussianBlur } from '../../app/imaging/filters';
import { evenAxis } from '../../app/imaging/grid';
import { plainLayout, readNifti, writeNifti } from '../../app/imaging/nifti';
import { PATIENT_FRAME, orient } from '../../app/imaging/orientation';
import { resample } from '../../app/imaging/resample';
import { withThickSlices } from '../../app/imaging/thick-slices';
import { phantom } from '../support/phantom';
import { unevenGrid } from '../support/shapes';

const small = { x: evenAxis(-3, 1.5, 5), y: evenAxis(10, 2, 4), z: Float64Array.of(0, 3, 9) };
const centres = (grid) => [...grid.z].flatMap((z) => [...grid.y].flatMap((y) => [...grid.x].map((x) => [x, y, z])));
const anyMask = fc
  .uint8Array({ minLength: 60, maxLength: 60, max: 3 })
  .map((values) => values.map((value) => Number(value === 0)));

describe('resample', () => {
  it('keeps a linear ramp in place, from uneven slices', () => {
    const ramp = (x, y, z) => 2 * x - 3 * y + 5 * z;
    const { scan } = phantom(unevenGrid(), ramp);
    fc.assert(
      fc.property(
        fc.double({ min: 0.4, max: 9, noNaN: true }),
        fc.double({ min: -20, max: 0, noNaN: true }),
        (spacing, start) => {
          const axis = evenAxis(start, spacing, 5);
          const { grid, data } = resample(scan, { x: axis, y: axis, z: axis });
          centres(grid).forEach((point, i) => expect(data[i]).toBeCloseTo(ramp(...point), 1));
        },
      ),
    );
  });

  it('averages what it shrinks', () => {
    const { scan } = phantom(unevenGrid(), (x) => (x % 2 === 0 ? 100 : 0));
    expect([...resample(scan, { x: evenAxis(0.5, 4, 3), y: evenAxis(0, 1, 1), z: evenAxis(0, 1, 1) }).data]).toEqual([
      50, 50, 50,
    ]);
  });
});

it('thin slices are averaged to thick ones that keep their place, and others are left alone', () => {
  const { scan } = phantom({ ...small, z: evenAxis(0, 0.5, 100) }, (x, y, z) => 10 * z + [30, -15, -15][(2 * z) % 3]);
  const { grid, data } = withThickSlices(scan);
  expect([grid.z.length, grid.z[0], grid.z.at(-1)]).toEqual([34, 0, 49.5]);
  for (let k = 1; k < 33; k++) expect(data[20 * k]).toBe(10 * grid.z[k]);
  const usual = { ...scan, grid: { ...small, z: evenAxis(0, 1, 100) } };
  expect(withThickSlices(usual)).toBe(usual);
});

it('a blur spreads a point by its width on each axis', () => {
  const axis = evenAxis(-20, 1, 41);
  const [grid, data] = [{ x: axis, y: axis, z: axis }, new Float32Array(41 ** 3)];
  data[data.length >> 1] = 1;
  const [blurred, points] = [gaussianBlur({ grid, data }, [2, 0, 4]).data, centres(grid)];
  const widthOn = (a) => Math.sqrt(blurred.reduce((total, value, i) => total + value * points[i][a] ** 2, 0));
  expect([0, 1, 2].map(widthOn)).toEqual([2, 0, 4].map((mm) => expect.closeTo(0.96 * mm, 0.7)));
});

it('the distance transform equals a search of all seeds', () => {
  const points = centres(small);
  fc.assert(
    fc.property(anyMask, (seeds) => {
      distanceTo(seeds, small).forEach((mm, i) => {
        const expected = Math.min(
          ...points
            .filter((_, j) => seeds[j])
            .map((seed) => Math.hypot(...seed.map((value, a) => value - points[i][a]))),
        );
        expect(mm).toBeCloseTo(expected, 4);
      });
    }),
  );
});

it('distances at some voxels equal the whole transform there', () => {
  const indicesIn = (mask) => [...mask.keys()].filter((i) => mask[i]);
  const sparse = fc.tuple(anyMask, anyMask, anyMask).map(([a, b, c]) => a.map((set, i) => set & b[i] & c[i]));
  fc.assert(
    fc.property(fc.oneof(anyMask, sparse), fc.oneof(anyMask, sparse), (asked, seeds) => {
      const whole = distanceTo(seeds, small);
      expect([...distancesAt(indicesIn(asked), indicesIn(seeds), small)]).toEqual(
        indicesIn(asked).map((i) => expect.closeTo(whole[i], 4)),
      );
    }),
  );
});

it('components join by faces and not by corners', () => {
  const data = new Uint8Array(60);
  for (const index of [0, 2, 5, 6, 7, 25, 13, 59]) data[index] = 1;
  const counts = findComponents({ grid: small, data }, 0).map(({ runs }) =>
    runs.reduce((count, run) => count + run.end - run.start, 0),
  );
  expect(counts.sort()).toEqual([1, 1, 6]);
});

describe('NIfTI', () => {
  const grid = { ...small, z: evenAxis(-6, 3, 3) };
  const { scan } = phantom(grid, (x, y, z) => 2 * x + 10 * y + 100 * z);
  const file = () => writeNifti(scan, plainLayout(grid, PATIENT_FRAME));

  it('gives the same scan in any order and direction of its axes, and writes labels back in that order', () => {
    const axes = [grid.x, grid.y, grid.z];
    fc.assert(
      fc.property(
        fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
        fc.array(fc.constantFrom(1, -1), { minLength: 3, maxLength: 3 }),
        (order, signs) => {
          const along = (a, mm) => [0, 1, 2].map((b) => (a === b ? mm : 0));
          const stored = order.map((a) => ({
            direction: along(a, signs[a]),
            positionsMm: axes[a].map((mm) => mm * signs[a]).sort(),
          }));
          const layout = {
            size: order.map((a) => axes[a].length),
            steps: order.map((a) => along(a, signs[a] * (axes[a][1] - axes[a][0]))),
            origin: axes.map((axis, a) => axis.at(signs[a] > 0 ? 0 : -1)),
            walk: orient(stored).walk,
          };
          const bytes = writeNifti(scan, layout);
          const [x, y, z] = layout.origin;
          expect(new Int16Array(bytes.buffer, 352)[0]).toBe(2 * x + 10 * y + 100 * z);
          const read = readNifti('a.nii.gz', gzipSync(bytes));
          expect([...read.scan.data]).toEqual([...scan.data]);
          expect([...read.scan.grid.y]).toEqual([...grid.y]);
          expect(writeNifti(read.scan, read.layout).subarray(352)).toEqual(bytes.subarray(352));
        },
      ),
    );
  });

  it.each([
    ['truncated', (bytes) => bytes.subarray(0, 400), /a\.nii: the file is truncated/],
    ['not NIfTI', () => new Uint8Array(500), /a\.nii: damaged or not NIfTI/],
    ['unoriented', (bytes) => bytes.fill(0, 252, 256), /left and right are unknown/],
    ['oversized', (bytes) => bytes.fill(0x7f, 42, 48), /over the limit/],
  ])('refuses a file that is %s', (_, damage, message) => {
    expect(() => readNifti('a.nii', damage(file()))).toThrow(message);
  });
});
