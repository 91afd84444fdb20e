import { describe, expect, it } from 'vitest';
import { toRoi } from '../../app/editing/roi';
import { evenAxis } from '../../app/imaging/grid';
import { runChecks } from '../../app/review/checks';
import { findMetal } from '../../app/review/metal';
import { union } from '../../app/structures/booleans';
import { phantom } from '../support/phantom';
import { sphere, structure } from '../support/shapes';

const grid = { x: evenAxis(-150, 3, 101), y: evenAxis(-120, 3, 81), z: evenAxis(-60, 3, 41) };
const roi = (name, slices, rest) => ({ ...toRoi(structure(name, slices)), ...rest });
const [prostate, left, right] = [sphere(grid, 20), sphere(grid, 25, [90, 0, 0]), sphere(grid, 25, [-90, 0, 0])];
const sound = [
  roi('Prostate', prostate),
  roi('Bladder', sphere(grid, 25, [0, -50, 0])),
  roi('Femur_Head_L', left),
  roi('Femur_Head_R', right),
];
const findings = (rois, rest) => runChecks({ rois, grid, metal: [], ...rest });
const withProstate = (slices) => sound.with(0, roi('Prostate', slices));

it('finds nothing in a sound case', () => expect(findings(sound)).toEqual([]));

describe('finds, on its slice,', () => {
  it.each([
    [
      'a skipped slice',
      withProstate(new Map([...prostate].filter(([k]) => k !== 22))),
      { check: 'skipped', slice: 22 },
    ],
    ['an island', withProstate(union(prostate, sphere(grid, 2.5, [0, 40, 6]))), { check: 'island', slice: 22 }],
    ['an overlap', withProstate(sphere(grid, 20, [0, -12, 0])), { check: 'overlap', slice: 20, other: 'Bladder' }],
    ['a tiny organ', withProstate(sphere(grid, 8)), { check: 'volume', slice: 20 }],
    ['an organ at the end', withProstate(sphere(grid, 20, [0, 0, 50])), { check: 'end', slice: 40 }],
    ['an empty structure', withProstate(new Map()), { check: 'empty' }],
  ])('%s, which does not block', (_, rois, expected) => {
    expect(findings(rois)).toContainEqual(expect.objectContaining({ structure: 'Prostate', ...expected }));
    expect(findings(rois).some(({ blocks }) => blocks)).toBe(false);
  });
});

it.each([
  ['both femurs', [roi('Femur_Head_L', right), roi('Femur_Head_R', left)], ['Femur_Head_L', 'Femur_Head_R']],
  ['one femur under a synonym', [sound[0], roi('Lt fem head', right)], ['Lt fem head']],
  ['any other pair', [roi('Ureter_L', right), roi('Ureter_R', left)], ['Ureter_L', 'Ureter_R']],
  ['a lone femur with nothing to judge it by', [roi('Femur_Head_L', right)], []],
])('swapped sides block: %s', (_, rois, names) => {
  expect(
    findings(rois)
      .filter(({ blocks }) => blocks)
      .map(({ structure }) => structure),
  ).toEqual(names);
});

it('a stale structure blocks only if it is a target', () => {
  const derivation = { recipe: { kind: 'union', sources: [sound[0].id] }, inputs: [sphere(grid, 19)] };
  const stale = findings([...sound, roi('zRing', prostate, { derivation }), roi('PTV', prostate, { derivation })]);
  expect(stale.map(({ structure, blocks }) => [structure, blocks])).toEqual([
    ['PTV', true],
    ['zRing', false],
  ]);
});

it('tells a prosthesis from a marker, and passes over metal that is far away', () => {
  const near = (x, y, z, [a, b, c], radius) => Math.hypot(x - a, y - b, z - c) < radius;
  const { scan } = phantom(grid, (...at) =>
    near(...at, [-90, 0, 0], 20) || near(...at, [3, 3, 6], 2) || near(...at, [0, 115, -55], 6) ? 3071 : 40,
  );
  expect(findings(sound, { metal: findMetal(scan) })).toMatchObject([
    { structure: 'Femur_Head_R', text: expect.stringContaining('right hip holds a prosthesis') },
    { structure: 'Prostate', slice: 22 },
  ]);
});

it.each([
  ['a missing slice', [0, 3, 6, 12, 15, 18], [2]],
  ['two missing slices with one between', [0, 3, 6, 12, 18, 21, 24], [2, 3]],
  ['a missing slice next to the end', [0, 6, 9, 12], [0]],
  ['a change of thickness', [0, 3, 6, 9, 15, 21, 27, 33, 39], []],
])('gaps in the CT: %s', (_, z, slices) => {
  expect(findings([], { grid: { ...grid, z: Float64Array.from(z) } }).map(({ slice }) => slice)).toEqual(slices);
});
