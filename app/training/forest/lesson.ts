import { toShared } from '../../collections';
import { bandOf, type Band } from '../../engines/forest/band';
import {
  CHANNELS,
  LIKELIHOOD,
  encodeDisplacement,
  inherit,
  likelyPieces,
  mmPerCode,
  type Field,
} from '../../engines/forest/field';
import type { ForestPlan, Level } from '../../engines/forest/plan';
import { createScene, setImage, type Scene } from '../../engines/forest/scene';
import { DepthProbe } from '../../imaging/depth';
import { nearestIndex, padBox, unionBox, type Box } from '../../imaging/grid';
import { scale, subtract, vector, type Vec3 } from '../../imaging/vector';
import type { Organ } from '../../structures/organs';
import { seededRandom, type Random } from '../synthetic/random';
import { variedImage } from './appearance';
import type { Lesson } from './grow-tree';
import type { OrganShape, Patient } from './patient';
import { Warp, mirrorOf } from './warp';

export interface StagedCopy extends Lesson {
  readonly band: Band;
}

/** A voxel is drawn with a chance that falls off over this many voxels from the nearest boundary, down to a floor. */
const FALL_OFF_VOXELS = 2.5;
const LEAST_CHANCE = { first: 0.03, later: 0.3 };
/** Each tree draws about one in this many of the voxels on offer. */
const VOXELS_PER_SAMPLE = 4;
const LABEL_END_MM = 2;

function boxInCopy(warp: Warp, { min, max }: Box): Box {
  const faces = [0, 1, 2].flatMap((axis) =>
    [min, max].map((end) => warp.locate(vector((a) => (a === axis ? end[a] : (min[a] + max[a]) / 2)))),
  );
  return faces.map((point) => ({ min: point, max: point })).reduce(unionBox);
}

class Teacher {
  private readonly probes: (DepthProbe | undefined)[];

  constructor(
    private readonly patient: Patient,
    private readonly shapes: readonly (OrganShape | undefined)[],
    private readonly warp: Warp,
    private readonly level: Level,
  ) {
    this.probes = shapes.map((shape) => shape && new DepthProbe(shape.depths));
  }

  depthsAt([x, y, z]: Vec3): number[] {
    return this.probes.map((probe) => probe?.depthAt(x, y, z) ?? -Infinity);
  }

  private isKnown(organ: number, zMm: number): boolean {
    const { slices } = this.patient;
    const isScanned = zMm >= slices[0] && zMm <= slices[slices.length - 1];
    return isScanned && this.shapes[organ]?.known[nearestIndex(slices, zMm)] === 1;
  }

  /** A voxel of each organ's true field, or nothing where none is known. Where a label merely stops is no boundary. */
  targetAt(point: Vec3, depths: readonly number[]): Uint8Array | undefined {
    const target = new Uint8Array(CHANNELS * depths.length);
    const deepest = depths.indexOf(Math.max(...depths));
    const known = this.probes.filter((probe, organ) => {
      if (!probe || !this.isKnown(organ, point[2])) return false;
      const surface = probe.surfaceNear(point);
      if (!this.isKnown(organ, surface[2] - LABEL_END_MM) || !this.isKnown(organ, surface[2] + LABEL_END_MM))
        return false;
      const codes = scale(this.warp.toCopy(subtract(surface, point)), 1 / mmPerCode(this.level));
      encodeDisplacement(target, CHANNELS * organ, ...codes);
      if (organ === deepest && depths[organ] > 0) target[CHANNELS * organ + LIKELIHOOD] = 255;
      return true;
    });
    return known.length > 0 ? target : undefined;
  }
}

function drawVoxels(
  teacher: Teacher,
  { level }: Scene,
  band: Int32Array,
  [x, y, z]: readonly Float32Array[],
  leastChance: number,
  random: Random,
): Omit<Lesson, 'scene'> {
  const wanted = (VOXELS_PER_SAMPLE * level.samplesPerTree) / level.copies;
  const drawn = new Map<number, Uint8Array>();
  for (let tries = 0; tries < Math.min(wanted / leastChance, 3 * band.length) && drawn.size < wanted; tries++) {
    const voxel = band[Math.floor(random(0, band.length))];
    const point: Vec3 = [x[voxel], y[voxel], z[voxel]];
    const depths = teacher.depthsAt(point);
    const nearest = Math.min(...depths.map(Math.abs)) / (FALL_OFF_VOXELS * level.spacingMm);
    const target = random(0, 1) < leastChance + Math.exp(-(nearest ** 2)) && teacher.targetAt(point, depths);
    if (target) drawn.set(voxel, target);
  }
  // In the order of memory, neighbours share what they read.
  const sorted = [...drawn].sort((a, b) => a[0] - b[0]);
  return {
    voxels: toShared(Int32Array.from(sorted, ([voxel]) => voxel)),
    targets: toShared(Uint8Array.from(sorted.flatMap(([, target]) => [...target]))),
  };
}

/**
 * A warped copy's scene for one forest, as contouring would set it up, or nothing where the patient lacks those organs.
 * The seed gives the copy the same anatomy and appearance at every level.
 */
export function stageCopy(
  patient: Patient,
  seed: number,
  plan: ForestPlan,
  levelIndex: number,
  group: readonly Organ[],
  coarser: readonly (Field | undefined)[],
  spare?: ArrayBufferLike,
): StagedCopy | undefined {
  const [level, random] = [plan.levels[levelIndex], seededRandom(seed)];
  const warp = new Warp(patient, random);
  const shapes = group.map((organ) => patient.organs[warp.isMirrored ? mirrorOf(organ) : organ]);
  const boxes = shapes.flatMap((shape) => (shape ? [boxInCopy(warp, shape.box)] : []));
  if (boxes.length === 0) return undefined;
  // Where the level before went wrong must be in view, or the forest learns only to add and never to take away.
  const guesses = coarser.flatMap((field) => (field && likelyPieces(field).at(0)?.box) ?? []);
  const around = padBox([...boxes, ...guesses].reduce(unionBox), level.marginMm);
  const region = levelIndex === 0 ? boxInCopy(warp, patient.body) : around;
  const scene = createScene(level, region, group.length, spare);
  const points = warp.pointsOf(scene.grid);
  setImage(scene, variedImage(patient, patient.images[levelIndex], points, plan, level.spacingMm, random));
  scene.fields.forEach((field, f) => inherit(field, coarser[f]));
  const band = bandOf(scene);
  const leastChance = levelIndex === 0 ? LEAST_CHANCE.first : LEAST_CHANCE.later;
  return {
    scene,
    band,
    ...drawVoxels(new Teacher(patient, shapes, warp, level), scene, band.voxels, points, leastChance, random),
  };
}
