import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { segmentCoarsely } from '../../app/engines/curve/coarse';
import { segmentFinely } from '../../app/engines/curve/fine';
import { planSchema } from '../../app/engines/curve/plan';
import { proposeRegions } from '../../app/engines/curve/proposal';
import { winningMargin } from '../../app/engines/curve/voting';
import { bodyOutline } from '../../app/engines/external';
import { boxCentre, boxOf, evenAxis } from '../../app/imaging/grid';
import { boundsOf } from '../../app/structures/loop';
import { curvePoints } from '../../app/training/curves';
import { chooseSession } from '../../main/models/device-choice';
import { phantom } from '../support/phantom';

const planIn = (name) => planSchema.parse(JSON.parse(readFileSync(`resources/training/${name}.json`, 'utf8')));
const plan = planIn('curve');
const grid = { x: evenAxis(-150, 3, 101), y: evenAxis(-90, 3, 61), z: evenAxis(-90, 3, 61) };
const field = (at) => ({ grid, data: Float32Array.from(phantom(grid, at).scan.data) });
const balls = (...list) =>
  field((x, y, z) => list.some(([a, b, c, radius]) => Math.hypot(x - a, y - b, z - c) < radius));
const none = balls();

describe('region proposal', () => {
  const offsets = { Prostate: [-90, 0, -30], Bladder: [-90, -20, 10], Rectum: [-90, 40, -10] };
  const maps = {
    Prostate: balls([0, 12, -24, 20], [0, -60, 75, 24]),
    Bladder: balls([0, -21, 21, 30]),
    Rectum: none,
    Femur: balls([90, 0, 0, 23], [-90, 0, 0, 23]),
  };

  it('takes the candidate that the femurs point to, and their sides from the anatomy', () => {
    const regions = proposeRegions(maps, plan, offsets);
    expect(regions.get('Prostate').max[2]).toBeLessThan(30);
    expect(boxCentre(regions.get('Femur_Head_L'))[0]).toBe(90);
    expect([...proposeRegions({ ...maps, Femur: balls([-90, 0, 0, 23]) }, plan, offsets).keys()]).not.toContain(
      'Femur_Head_L',
    );
  });

  it('falls back on the femurs alone for an organ that the coarse stage missed', () => {
    expect(boxCentre(proposeRegions(maps, plan, offsets).get('Rectum'))[1]).toBeCloseTo(40);
  });

  it("centres the paper's fixed regions between the coarse and the reference centroid", () => {
    const { min, max } = proposeRegions(maps, planIn('curve-paper'), offsets).get('Prostate');
    expect([min[1], max[1]]).toEqual([expect.closeTo(6 - 64), expect.closeTo(6 + 64)]);
  });

  it('finds no pelvis without a femur, or in a bone far from any organ', () => {
    expect(proposeRegions({ ...maps, Femur: none }, plan, offsets)).toBeUndefined();
    expect(proposeRegions({ ...maps, Prostate: none, Bladder: none }, plan, offsets)).toBeUndefined();
  });
});

it('a region grows until the organ no longer touches its edge', async () => {
  const { scan } = phantom(grid, (x, y, z) => (Math.hypot(x, y, z) < 40 ? 1 : 0));
  const network = async ({ slices: { shape, data } }) => {
    const size = shape[2] * shape[3];
    const middle = (_, i) => data[(Math.floor(i / size) * shape[1] + (shape[1] >> 1)) * size + (i % size)];
    return [new Float32Array(shape[0] * size).map(middle), new Float32Array((5 * shape[0] * size) / 4)];
  };
  const job = { scan, maps: { Bladder: none, Background: none }, plan, kind: 'Bladder', network, onProgress() {} };
  const { min, max } = boxOf((await segmentFinely({ min: [-10, -10, -10], max: [10, 10, 10] }, job)).probability.grid);
  expect(Math.min(...min.map(Math.abs), ...max)).toBeGreaterThan(40);
});

it('a long scan is run in slabs that join without a seam', async () => {
  const { scan } = phantom({ ...grid, z: evenAxis(0, 3, 700) }, (x, y, z) => z);
  let runs = 0;
  const echo = async ({ hounsfield: { data } }) => (
    runs++,
    [new Float32Array(5 * data.length).map((_, i) => data[i % data.length])]
  );
  const { grid: coarse, data } = (await segmentCoarsely(scan, boxOf(scan.grid), plan, echo, () => {})).Femur;
  expect(runs).toBeGreaterThan(2);
  coarse.z.forEach((mm, k) =>
    expect(data[k * coarse.x.length * coarse.y.length]).toBeCloseTo(Math.min(Math.max(mm, 0), 2097), 1),
  );
});

it('voting gives a contested voxel to the heavier weighted probability, and an uncontested one to its claimant', () => {
  const vote = (weight, start, values) => ({
    weight,
    probability: {
      grid: { x: evenAxis(start, 1, values.length), y: evenAxis(0, 1, 1), z: evenAxis(0, 1, 1) },
      data: Float32Array.from(values),
    },
  });
  const [prostate, bladder] = [vote(2, 0, [0.9, 0.6, 0.49, 0.1]), vote(1, 1, [0.99, 0.6, 0.2, 0.9])];
  const wins = (own, rival) => [...winningMargin(own, [rival], 0.5).data].map((margin) => margin > 0);
  expect(wins(prostate, bladder)).toEqual([true, true, false, false]);
  expect(wins(bladder, prostate)).toEqual([false, true, false, true]);
});

it('the curves pass through the front, back, left, right and centre', () => {
  const disc = field((x, y) => Math.hypot(x - 30, y + 15) < 22).data.subarray(0, 101 * 61);
  expect(curvePoints(disc, grid)).toEqual([
    [30, -36],
    [30, 6],
    [51, -15],
    [9, -15],
    [30, -15],
  ]);
});

it('the body outline leaves out a couch that touches the skin, and keeps gas', () => {
  const fine = { x: evenAxis(-150, 1, 301), y: evenAxis(-90, 1, 181), z: evenAxis(0, 3, 4) };
  const { scan } = phantom(fine, (x, y) =>
    y > 60 && y < 64 ? 300 : Math.hypot(x, y) < 60.5 && Math.hypot(x, y) > 15 ? -100 : -1000,
  );
  const outline = bodyOutline(scan).get(1);
  expect(outline).toHaveLength(1);
  expect(boundsOf(outline).slice(0, 3).map(Math.round)).toEqual([-61, -61, 61].map((mm) => expect.closeTo(mm, -0.5)));
});

describe('the device', () => {
  function choose(device, gpus) {
    let clock = 0;
    const open = async (provider) => {
      const { ms, output } = { cpu: { ms: 10, output: 0.5 }, ...gpus }[provider];
      if (!ms) throw new Error('no adapter');
      return { provider, run: async () => ((clock += ms), [Float32Array.of(output)]), release: async () => {} };
    };
    return chooseSession(
      device,
      Object.keys(gpus),
      open,
      () => ({}),
      () => clock,
    ).then(({ provider }) => provider);
  }
  const [fast, slow] = [
    { ms: 2, output: 0.501 },
    { ms: 30, output: 0.5 },
  ];

  it.each([
    ['the fastest GPU', 'auto', { dml: { ...fast, ms: 5 }, webgpu: fast }, 'webgpu'],
    ['the CPU over a slower GPU', 'auto', { webgpu: slow }, 'cpu'],
    ['the CPU over one that disagrees', 'auto', { dml: { ms: 1, output: 0.6 }, webgpu: { ms: 1, output: NaN } }, 'cpu'],
    ['the CPU where none starts', 'auto', { cuda: {} }, 'cpu'],
    ['the CPU when asked', 'cpu', { webgpu: fast }, 'cpu'],
    ['a slower GPU when asked', 'gpu', { webgpu: slow }, 'webgpu'],
  ])('is %s', (_, device, gpus, expected) => expect(choose(device, gpus)).resolves.toBe(expected));

  it('is not tried at full size where it is emulated', async () => {
    let clock = 0;
    const sizes = [];
    const open = async (provider) => ({ provider, run: async () => [(clock += 300)], release: async () => {} });
    const { provider, emulated } = await chooseSession(
      'auto',
      ['webgpu'],
      open,
      (size) => sizes.push(size),
      () => clock,
    );
    expect([provider, sizes, emulated]).toEqual(['cpu', ['tiny'], ['webgpu']]);
  });

  it('is an error when a GPU is demanded and none agrees', () =>
    expect(choose('gpu', { dml: { ms: 1, output: 0 } })).rejects.toThrow(/No GPU/));
});
