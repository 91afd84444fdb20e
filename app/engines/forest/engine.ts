import type { Axis } from '../../imaging/grid';
import { boxOfMesh, type Mesh } from '../../meshes/mesh';
import { difference } from '../../structures/booleans';
import { withFemurCut } from '../../structures/femur-cut';
import type { Organ } from '../../structures/organs';
import type { Slices } from '../../structures/structure';
import type { Engine, OrganResult } from '../engine';
import type { Pool } from '../pool';
import { segment, type ForestModel } from './segment';
import type { ContourTasks } from './tasks';

/** Meshes move independently, so where two overlap the organ earlier in this list keeps the place. */
const PRIORITY: readonly Organ[] = ['Femur_Head_L', 'Femur_Head_R', 'Prostate', 'Rectum', 'Bladder'];

export async function contoursOf(
  meshes: ReadonlyMap<Organ, { readonly mesh: Mesh }>,
  z: Axis,
  femurLengthMm: number,
  pool: Pool<ContourTasks>,
): Promise<Map<Organ, Slices>> {
  const cut = await Promise.all(
    PRIORITY.map(async (organ): Promise<Slices> => {
      const mesh = meshes.get(organ)?.mesh;
      if (!mesh) return new Map();
      return withFemurCut(organ, await pool.run('cutMesh', mesh, z), z, femurLengthMm, boxOfMesh(mesh).max[2]);
    }),
  );
  return new Map(PRIORITY.map((organ, rank) => [organ, cut.slice(0, rank).reduce(difference, cut[rank])]));
}

/** Gao et al. 2016, "Accurate segmentation of CT male pelvic organs via regression-based deformable models…". */
export function forestEngine(model: ForestModel, version: string, pool: Pool<ContourTasks>): Engine {
  return {
    description: `Trigone forest engine, model ${version}`,
    async contour(job) {
      const tracks = await segment(model, pool, job);
      if (!tracks) return undefined;
      const contours = await contoursOf(tracks, job.drawnOn.z, model.plan.femurLengthMm, pool);
      return new Map(
        [...tracks].map(([organ, { fields }]): [Organ, OrganResult] => [
          organ,
          { slices: contours.get(organ) ?? new Map(), region: fields.at(-1)?.core, fields },
        ]),
      );
    },
  };
}
