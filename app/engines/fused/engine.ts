import { boxOf, clipBox, padBox } from '../../imaging/grid';
import { cropped } from '../../imaging/resample';
import { ORGANS, isFemur, type Organ } from '../../structures/organs';
import { findOrgans, type CurveModel, type Finding } from '../curve/engine';
import { progressWithin, type ContourJob, type Engine, type OrganResult } from '../engine';
import { contoursOf } from '../forest/engine';
import type { Field } from '../forest/field';
import { forestNames, type ForestPlan, type Level } from '../forest/plan';
import { predictFields, type Forests } from '../forest/predict-fields';
import { createScene, marginVoxels, windowed } from '../forest/scene';
import type { ContourTasks } from '../forest/tasks';
import type { Pool } from '../pool';
import { BONE, SOFT } from './refine';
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
  { margin, box }: Finding,
  model: Forests,
  pool: FusionPool,
  { scan, progress }: ContourJob,
): Promise<Field | undefined> {
  const trained = fusedLevel(model.plan);
  if (!trained) return undefined;
  const level = { ...trained, ...NEAR };
  const plan = { ...model.plan, levels: model.plan.levels.map((each) => (each === trained ? level : each)) };
  const seed = pool.run('seedField', { margin, box }, level);
  const scene = createScene(level, clipBox(padBox(box, level.marginMm), boxOf(scan.grid)), 1);
  const around = padBox(scene.fields[0].core, (marginVoxels(level) + 4) * level.spacingMm);
  const image = windowed(cropped(scan, around), model.plan.window);
  const onRound = (): void => progress(NETWORK_PROGRESS, 'Refining the surfaces');
  await predictFields({ ...model, plan }, pool, { scene, group: [organ], image, coarser: [await seed], onRound });
  return scene.fields[0];
}

/** The network's result starts a mesh, which its boundary, its curves and the forest's displacements refine. */
export function fusedEngine(curve: CurveModel, forest: Forests, version: string, pool: FusionPool): Engine {
  return {
    description: `Trigone fused engine, model ${version}`,
    async contour(job) {
      const { drawnOn, progress } = job;
      const findings = await findOrgans(curve, { ...job, progress: progressWithin(progress, 0, NETWORK_PROGRESS) });
      if (!findings) return undefined;
      const refined = await Promise.all(
        [...findings].map(async ([organ, finding]) => {
          const field = await fieldAround(organ, finding, forest, pool, job);
          const { margin, box, curves } = finding;
          const mesh = await pool.run('refineMesh', { margin, box, curves, field }, isFemur(organ) ? BONE : SOFT);
          return mesh ? [[organ, { ...finding, field, mesh }] as const] : [];
        }),
      );
      const found = new Map(refined.flat());
      const contours = await contoursOf(found, drawnOn.z, Infinity, pool);
      return new Map(
        await Promise.all(
          [...found].map(async ([organ, { region, opinions, field }]): Promise<[Organ, OrganResult]> => {
            const draft = { organ, cut: contours.get(organ) ?? new Map(), opinions, field };
            const result = await pool.run('finishOrgan', draft, drawnOn, curve.manifest.plan.femurLengthMm);
            return [organ, { ...result, region, fields: field && [field] }];
          }),
        ),
      );
    },
  };
}
