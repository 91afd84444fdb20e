import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { brushed } from '../../app/structures/brush';
import { areaMm2 } from '../../app/structures/clipping';
import { deformed } from '../../app/structures/deform';
import { boundsOf, contains } from '../../app/structures/loop';
import { penned } from '../../app/structures/pen';
import { volumeCc } from '../../app/structures/volume';
import { phantom } from '../support/phantom';
import { circlePoints, evenGrid, rectangle, sphere, sphereCc } from '../support/shapes';

const grid = evenGrid();
const { scan } = phantom(grid, (x) => (x > 0 ? 100 : -100));
const brush = { radiusMm: 10, isSphere: false, erases: false, avoids: [] };
const mm = fc.integer({ min: -300, max: 300 }).map((tenths) => tenths / 10);

describe('the brush', () => {
  it('leaves no gap however fast it moves, and touches one slice', () => {
    fc.assert(
      fc.property(mm, mm, mm, mm, (x0, y0, x1, y1) => {
        const slices = brushed(new Map(), scan, [x0, y0, 0], [x1, y1, 0], brush);
        expect([...slices.keys()]).toEqual([20]);
        expect(areaMm2(slices.get(20)) / (100 * Math.PI + 20 * Math.hypot(x1 - x0, y1 - y0))).toBeCloseTo(1, 2);
      }),
    );
  });

  it('sweeps a sphere through slices', () => {
    const slices = brushed(new Map(), scan, [0, 0, -14], [10, 0, 16], { ...brush, isSphere: true });
    expect(volumeCc(slices, grid) / (sphereCc(10) + 0.1 * Math.PI * Math.hypot(10, 30))).toBeCloseTo(1, 1);
  });

  it('changes nothing where it has nothing to do', () => {
    const ball = sphere(grid, 25);
    expect(brushed(ball, scan, [0, 0, 0], [3, 0, 0], brush)).toBe(ball);
    expect(brushed(ball, scan, [50, 0, 0], [50, 9, 0], { ...brush, erases: true })).toBe(ball);
  });

  it('stops between pixels where the density leaves its range', () => {
    const [left] = boundsOf(
      brushed(new Map(), scan, [0, 0, 0], [0, 0, 0], { ...brush, hounsfieldRange: [50, 500] }).get(20),
    );
    expect(left).toBeCloseTo(0.75, 1);
  });
});

describe('the pen', () => {
  const square = [rectangle(-20, -20, 20, 20)];

  it.each([
    [
      'bulges an edge',
      [
        [21, -10],
        [30, -10],
        [30, 10],
        [19, 10],
      ],
      1800,
    ],
    [
      'does so in either direction',
      [
        [19, 10],
        [30, 10],
        [30, -10],
        [21, -10],
      ],
      1800,
    ],
    [
      'dents an edge',
      [
        [20, -10],
        [10, -10],
        [10, 10],
        [20, 10],
      ],
      1400,
    ],
    [
      'cuts off a corner',
      [
        [10, -20],
        [20, -10],
      ],
      1550,
    ],
    [
      'cuts a hole',
      [
        [-5, -5],
        [5, -5],
        [5, 5],
        [-5, 5],
      ],
      1500,
    ],
    [
      'adds a loop',
      [
        [30, 0],
        [40, 0],
        [40, 10],
        [30, 10],
      ],
      1700,
    ],
  ])('%s', (_, path, area) => expect(areaMm2(penned(square, path, 3, false))).toBeCloseTo(area, 1));

  it('cuts nothing out where a loop overshoots its start', () => {
    const lap = circlePoints(10);
    expect(contains(penned([], [...lap, ...circlePoints(8).slice(0, 40)], 1, false), [6, 6])).toBe(true);
  });
});

it('a pull of any length carries the grip along, and leaves far slices alone', () => {
  const ball = sphere(grid, 25);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 35 }), (pull) => {
      const pulled = deformed(ball, grid, [25, 0, 0], [pull, 0], 12);
      expect(pulled.get(20)).toHaveLength(1);
      expect(boundsOf(pulled.get(20))[2]).toBeCloseTo(25 + pull, 1);
      expect(pulled.get(22)).not.toBe(ball.get(22));
      expect(pulled.get(24)).toBe(ball.get(24));
    }),
  );
});
