import { boxOf, clipBox, padBox, type Volume } from '../../imaging/grid';
import { cropped, resample } from '../../imaging/resample';
import { doubtOf } from '../../review/doubt';
import { largestPiece } from '../../structures/clean-up';
import { ORGANS, isFemur, type Organ } from '../../structures/organs';
import { findOrgans, type CurveModel, type Finding } from '../curve/engine';
import { progressWithin, withFemurCut, type ContourJob, type Engine, type OrganResult } from '../engine';
import { contoursOf } from '../forest/engine';
import { LIKELIHOOD, channelOf, type Field } from '../forest/field';
import { forestNames, type ForestPlan, type Level } from '../forest/plan';
import { predictFields, type Forests } from '../forest/predict-fields';
import { createScene, marginVoxels, windowed } from '../forest/scene';
import type { ContourTasks } from '../forest/tasks';
import type { Pool } from '../pool';
import { BONE, SOFT } from './refine';
import { boxInside } from './seed';
import type { FusionTasks } from './tasks';

type FusionPool = Pool<ContourTasks & FusionTasks>;

const NETWORK_PROGRESS = 0.7;
/** The mesh starts close to the organ, so the forest need predict only this near to it. */
const NEAR = { bandMm: 8, marginMm: 9 };

/** The first level with a forest for each organ. Those before it only find the organ, which the network has done. */
const fusedLevel = ({ levels }: ForestPlan): Level | undefined => levels.find(({ isJoint }) => !isJoint);

/** The only forests that this engine reads. */
export function fusedForestNames(plan: ForestPlan): string[] {
  const level = fusedLevel(plan);
  return level ? ORGANS.flatMap((organ) => forestNames(plan, level, [organ])) : [];
}

/** The forest's displacements around the network's result. */
async function fieldAround(
  organ: Organ,
  { margin }: Finding,
  model: Forests,
  pool: FusionPool,
  { scan, progress }: ContourJob,
): Promise<Field | undefined> {
  const trained = fusedLevel(model.plan);
  if (!trained) return undefined;
  const level = { ...trained, ...NEAR };
  const plan = { ...model.plan, levels: model.plan.levels.map((each) => (each === trained ? level : each)) };
  const seed = pool.run('seedField', margin, level);
  const scene = createScene(level, clipBox(padBox(boxInside(margin), level.marginMm), boxOf(scan.grid)), 1);
  const around = padBox(scene.fields[0].core, (marginVoxels(level) + 4) * level.spacingMm);
  const image = windowed(cropped(scan, around), model.plan.window);
  const onRound = (): void => progress(NETWORK_PROGRESS, 'Refining the surfaces');
  await predictFields({ ...model, plan }, pool, { scene, group: [organ], image, coarser: [await seed], onRound });
  return scene.fields[0];
}

function likelihoodOn({ grid }: Volume, field: Field): Volume<Float32Array> {
  return { grid, data: resample(channelOf(field, LIKELIHOOD), grid).data.map((code) => code / 255) };
}

/** The network's result starts a mesh, which its boundary, its curves and the forest's displacements refine. */
export function fusedEngine(curve: CurveModel, forest: Forests, version: string, pool: FusionPool): Engine {
  return {
    description: `Trigone fused engine, model ${version}`,
    async contour(job) {
      const { scan, progress } = job;
      const findings = await findOrgans(curve, { ...job, progress: progressWithin(progress, 0, NETWORK_PROGRESS) });
      if (!findings) return undefined;
      const refined = await Promise.all(
        [...findings].map(async ([organ, finding]) => {
          const field = await fieldAround(organ, finding, forest, pool, job);
          const { margin, curves } = finding;
          const mesh = await pool.run('refineMesh', { margin, curves, field }, isFemur(organ) ? BONE : SOFT);
          return mesh ? [[organ, { ...finding, field, mesh }] as const] : [];
        }),
      );
      const found = new Map(refined.flat());
      const contours = await contoursOf(found, scan.grid.z, Infinity, pool);
      return new Map(
        [...found].map(([organ, { region, margin, opinions, field }]): [Organ, OrganResult] => {
          const whole = largestPiece(contours.get(organ) ?? new Map(), scan.grid);
          const slices = withFemurCut(organ, whole, scan.grid.z, curve.manifest.plan.femurLengthMm);
          const all = field ? [...opinions, likelihoodOn(margin, field)] : opinions;
          return [
            organ,
            { slices, region, fields: field && [field], doubt: doubtOf(organ, slices, whole, all, scan.grid) },
          ];
        }),
      );
    },
  };
}
