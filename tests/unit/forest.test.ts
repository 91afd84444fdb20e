import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mean, range, sum } from '../../app/collections';
import { bandOf } from '../../app/engines/forest/band';
import { blockMeans } from '../../app/engines/forest/block-means';
import { deformHierarchically, fieldGuide } from '../../app/engines/forest/deform';
import { CHANNELS, LIKELIHOOD, MIDDLE, inherit, pointAtSurface } from '../../app/engines/forest/field';
import { forestPlanSchema } from '../../app/engines/forest/plan';
import { createScene, setImage } from '../../app/engines/forest/scene';
import { centredOn } from '../../app/engines/forest/segment';
import { LEAF, predict } from '../../app/engines/forest/tree';
import { evenAxis, voxelCount } from '../../app/imaging/grid';
import { ellipsoidIn } from '../../app/meshes/ellipsoid';
import { boxOfMesh } from '../../app/meshes/mesh';
import { candidateThresholds } from '../../app/training/forest/features';
import { growTree } from '../../app/training/forest/grow-tree';
import { searchGuide } from '../../app/training/forest/local-search';
import { SplitFinder, UNKNOWN } from '../../app/training/forest/split';
import { seededRandom } from '../../app/training/synthetic/random';
import { packForest, unpackForest } from '../../main/models/forest-folder';
import { isClosed } from '../support/meshes';

const planOf = (name) => forestPlanSchema.parse(JSON.parse(readFileSync(`resources/training/${name}.json`, 'utf8')));
const PLAN = planOf('forest');
const LEVEL = { ...PLAN.levels[2], spacingMm: 2, patchRadius: 6, reachMm: 30, bandMm: 1000, samplesPerTree: 6000 };
const cube = (halfMm) => ({ min: [-halfMm, -halfMm, -halfMm], max: [halfMm, halfMm, halfMm] });

function valuesOn({ x, y, z }, valueAt) {
  return Float32Array.from([...z].flatMap((c) => [...y].flatMap((b) => [...x].map((a) => valueAt(a, b, c)))));
}

/** A scene whose image shows a shape, and whose field is the true one. */
function sceneOf(depthAt, halfMm = 24) {
  const scene = createScene(LEVEL, cube(halfMm), 1);
  const depths = valuesOn(scene.grid, depthAt);
  setImage(
    scene,
    depths.map((mm) => (mm > 0 ? 170 : 60)),
  );
  pointAtSurface(scene.fields[0], depths);
  depths.forEach(
    (mm, i) => (scene.fields[0].data[CHANNELS * i + LIKELIHOOD] = 255 * Math.min(Math.max(0.5 + mm / 4, 0), 1)),
  );
  return scene;
}

const ballDepth =
  (radius, [a, b, c]) =>
  (x, y, z) =>
    radius - Math.hypot(x - a, y - b, z - c);

it("the bundled plans are valid, and the paper's has the paper's values", () => {
  planOf('forest-ablation');
  expect(planOf('forest-paper')).toMatchObject({ trees: 10, featuresPerNode: 1000, thresholds: 100, leastLeaf: 8 });
});

it('block means are the means of their blocks, for each byte', () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(3, 5), fc.constantFrom(2, 3), (seed, size, border) => {
      const [random, grid] = [
        seededRandom(seed),
        { x: evenAxis(0, 1, 9), y: evenAxis(0, 1, 8), z: evenAxis(0, 1, 10) },
      ];
      const bytes = new Uint8Array(4 * voxelCount(grid)).map(() => Math.min(255, random(0, 2 ** (8 + (seed % 9)))));
      const out = new Int32Array(voxelCount(grid));
      blockMeans(new Int32Array(bytes.buffer), grid, size, border, out);
      const steps = range(-(size >> 1), (size >> 1) + 1);
      const offsets = steps.flatMap((k) => steps.flatMap((j) => steps.map((i) => i + 9 * j + 72 * k)));
      for (const voxel of [border * (1 + 9 + 72), 719 - border * (1 + 9 + 72)]) {
        for (const c of range(0, 4)) {
          const wanted = mean(offsets.map((offset) => bytes[4 * (voxel + offset) + c]));
          expect(Math.abs(new Uint8Array(out.buffer)[4 * voxel + c] - wanted)).toBeLessThan(0.7);
        }
      }
    }),
  );
});

it('there are as many different thresholds as were asked for', () => {
  for (const count of [2, 3, 40, 100, 255]) {
    const thresholds = candidateThresholds(count);
    expect(thresholds.every((value, i) => Math.abs(value) < 255 && (i === 0 || value > thresholds[i - 1]))).toBe(true);
    expect(thresholds).toHaveLength(count);
  }
});

describe('the split search', () => {
  const [SAMPLES, FEATURES, THRESHOLDS, LEAST] = [40, 35, 6, 3];

  /** Gao 2016, Eq. 2, written out plainly. */
  function gain(samples, goesLeft, weight) {
    const variance = (part) =>
      mean(
        range(0, part[0].shift.length).map((d) => {
          const middle = mean(part.map(({ shift }) => shift[d]));
          return mean(part.map(({ shift }) => (shift[d] - middle) ** 2));
        }),
      );
    const entropy = (part) =>
      -mean(part.map(({ kind }) => Math.log(part.filter((s) => s.kind === kind).length / part.length)));
    const sides = [samples.filter(goesLeft), samples.filter((sample) => !goesLeft(sample))];
    if (sides.some((side) => side.length < LEAST)) return -Infinity;
    const reduction = (of) => 1 - sum(sides.map((side) => (side.length / samples.length) * of(side))) / of(samples);
    return weight * reduction(variance) + (1 - weight) * reduction(entropy);
  }

  it('finds the greatest gain of Eq. 2', () => {
    fc.assert(
      fc.property(
        fc.nat(),
        fc.constantFrom(1, 3),
        fc.constantFrom(0, 0.25, 0.5, 1),
        (seed, organs, regressionWeight) => {
          const random = seededRandom(seed);
          const whole = (count, below) => range(0, count).map(() => Math.floor(random(0, below)));
          // Displacements come in opposite pairs, so that their mean is a whole number.
          const shifts = range(0, SAMPLES / 2).map(() => whole(3 * organs, 100));
          const samples = [...shifts, ...shifts.map((shift) => shift.map((d) => -d))].map((shift) => ({
            shift,
            kind: whole(1, organs + 1)[0],
            bins: whole(FEATURES, THRESHOLDS + 1),
          }));
          const voxel = ({ shift, kind }) =>
            range(0, organs).flatMap((o) => [
              ...shift.slice(3 * o, 3 * o + 3).map((d) => MIDDLE + d),
              kind === o ? 255 : 0,
            ]);
          const table = {
            bins: Uint8Array.from(samples.flatMap(({ bins }) => bins)),
            targets: Uint8Array.from(samples.flatMap(voxel)),
            organs,
          };
          const [rows, middle] = [Int32Array.from(samples.keys()), new Uint8Array(CHANNELS * organs).fill(MIDDLE)];
          const settings = {
            featuresPerTree: FEATURES,
            featuresPerNode: FEATURES,
            thresholds: THRESHOLDS,
            leastLeaf: LEAST,
            regressionWeight,
          };
          const found = new SplitFinder(table, settings, rows, middle).find(rows, middle, 0);
          const gainOf = (feature, bin) => gain(samples, ({ bins }) => bins[feature] <= bin, regressionWeight);
          const best = Math.max(
            ...range(0, FEATURES).flatMap((f) => range(0, THRESHOLDS).map((bin) => gainOf(f, bin))),
          );
          expect(gainOf(found.feature, found.bin)).toBeCloseTo(best, 9);
        },
      ),
      { numRuns: 16 },
    );
  });
});

describe('a forest', () => {
  const lessonOf = (scene, change = (target) => target) => {
    const { voxels } = bandOf(scene);
    const targets = [...voxels].flatMap((voxel, i) => {
      const [x, y, z, likelihood] = scene.fields[0].data.subarray(CHANNELS * voxel, CHANNELS * (voxel + 1));
      return change([x, y, z, likelihood > 127 ? 255 : 0], i);
    });
    return { scene, voxels, targets: Uint8Array.from(targets) };
  };
  const scenes = [12, 15, 18].map((radius) => sceneOf(ballDepth(radius, [0, 0, 0])));
  const grow = (lessons) => [1, 2, 3].map((seed) => growTree(lessons, PLAN, false, seed));
  const forest = grow(scenes.map((scene) => lessonOf(scene)));

  /** The mean error near the surface of a ball that it has not seen: in millimetres, and of the likelihood. */
  function errorsOf(trees) {
    const scene = sceneOf(ballDepth(14, [5, -3, 2]));
    const [truth, near] = [scene.fields[0].data.slice(), bandOf({ ...scene, level: { ...LEVEL, bandMm: 6 } }).voxels];
    inherit(scene.fields[0], undefined);
    predict(trees, scene, near);
    const error = (voxel, c) => scene.fields[0].data[CHANNELS * voxel + c] - truth[CHANNELS * voxel + c];
    return [
      (mean([...near].map((voxel) => Math.hypot(error(voxel, 0), error(voxel, 1), error(voxel, 2)))) * LEVEL.reachMm) /
        127,
      mean([...near].map((voxel) => Math.abs(error(voxel, LIKELIHOOD)))) / 255,
    ];
  }

  it('learns both tasks', () => {
    const [displacementMm, likelihood] = errorsOf(forest);
    expect(displacementMm).toBeLessThan(1.8);
    expect(likelihood).toBeLessThan(0.15);
  });

  it('takes nothing from unknown targets', () => {
    const halfKnown = scenes.map((scene) => lessonOf(scene, (target, i) => (i % 3 ? target : [UNKNOWN, 0, 0, 0])));
    expect(errorsOf(grow(halfKnown))[0]).toBeLessThan(2.2);
  });

  it('is the same for the same seeds, and after being stored', () => {
    const plain = (trees) => trees.map((tree) => Object.values(tree).map((array) => [...array]));
    expect(plain(unpackForest(packForest(grow(scenes.map((scene) => lessonOf(scene)))), 3))).toEqual(plain(forest));
  });

  it('may be a single leaf', () => {
    const scene = sceneOf(ballDepth(10, [0, 0, 0]), 4);
    const [voxel] = bandOf(scene).voxels;
    predict(
      [{ features: new Int8Array(), nodes: Int16Array.of(LEAF), leaves: Uint8Array.of(1, 2, 3, 4) }],
      scene,
      Int32Array.of(voxel),
    );
    expect([...scene.fields[0].data.subarray(CHANNELS * voxel, CHANNELS * (voxel + 1))]).toEqual([1, 2, 3, 4]);
  });
});

describe('deformation', () => {
  const start = ellipsoidIn(cube(14), 4);
  const expectBox = (mesh, wanted) => {
    const { min, max } = boxOfMesh(mesh);
    [...min, ...max].forEach((mm, i) => expect(Math.abs(mm - wanted[i]), `${min} to ${max}`).toBeLessThan(1.5));
    expect(isClosed(mesh)).toBe(true);
  };
  const [ball] = sceneOf(ballDepth(16, [5, -4, 2]), 30).fields;

  it.each([[[0, 0, 0]], [[150, -90, 40]]])('finds a ball from %j by displacements alone', (centre) => {
    expectBox(
      deformHierarchically(centredOn(start, centre), fieldGuide(ball, 0), 4, PLAN),
      [-11, -20, -14, 21, 12, 18],
    );
  });

  it('follows a bent tube to its ends when inflated', () => {
    const arm = (along, ...across) => 9 - Math.hypot(Math.max(Math.abs(along - 12) - 12, 0), ...across);
    const [tube] = sceneOf((x, y, z) => Math.max(arm(x, y, z), arm(z, x, y)), 38).fields;
    expectBox(
      deformHierarchically(start, fieldGuide(tube, 1), 3, { ...PLAN, iterations: 40 }),
      [-9, -9, -9, 33, 9, 33],
    );
  });

  it('by local search finds a ball only within its range', () => {
    expectBox(deformHierarchically(start, searchGuide(ball, 12), 4, PLAN), [-11, -20, -14, 21, 12, 18]);
    const far = centredOn(start, [-30, 30, -30]);
    expect(boxOfMesh(deformHierarchically(far, searchGuide(ball, 10), 4, PLAN)).max[0]).toBeLessThan(-10);
  });
});
