import { mean } from '../../collections';
import { boxCentre, boxOf, clipBox, padBox, unionBox, type Box, type Volume } from '../../imaging/grid';
import { subtract, type Vec3 } from '../../imaging/vector';
import { boxOfMesh, type Mesh } from '../../meshes/mesh';
import { FEMURS, ORGANS, SOFT_ORGANS, byOrgan, type Organ } from '../../structures/organs';
import type { ContourJob, Progress } from '../engine';
import type { Pool } from '../pool';
import type { Field } from './field';
import type { Outcome } from './follow';
import { allForestNames, type Level } from './plan';
import { predictFields, type Forests } from './predict-fields';
import { createScene } from './scene';
import type { ContourTasks } from './tasks';

export interface ForestModel extends Forests {
  readonly meanShapes: Record<Organ, Mesh>;
}

/** An organ's mesh, and the fields that led to it, coarsest first. */
export interface Track extends Outcome {
  readonly fields: readonly Field[];
}

/** Bone is easy to be sure of, so a doubtful femur is none. */
const LEAST = { femur: { confidence: 0.7, cc: 20 }, soft: { confidence: 0.25, cc: 2 } };
const LEAST_FEMUR_OFFSET_MM = 40;

/** The organs that are there. A patch can take one femur for the other, so each must lie on its own side of the rest. */
function foundAmong(tracks: Record<Organ, Outcome>): Organ[] {
  const isLikely = (organ: Organ, least: typeof LEAST.soft): boolean =>
    tracks[organ].confidence >= least.confidence && tracks[organ].likelyCc >= least.cc;
  const xOf = (organ: Organ): number => boxCentre(boxOfMesh(tracks[organ].mesh))[0];
  const soft = SOFT_ORGANS.filter((organ) => isLikely(organ, LEAST.soft));
  const offsetMm = (femur: Organ): number => (femur === 'Femur_Head_L' ? 1 : -1) * (xOf(femur) - mean(soft.map(xOf)));
  const femurs = FEMURS.filter((femur) => isLikely(femur, LEAST.femur) && offsetMm(femur) > LEAST_FEMUR_OFFSET_MM);
  return femurs.length > 0 ? [...soft, ...femurs] : [];
}

export function centredOn(mesh: Mesh, centre: Vec3): Mesh {
  const shift = subtract(centre, boxCentre(boxOfMesh(mesh)));
  return { ...mesh, points: mesh.points.map((mm, i) => mm + shift[i % 3]) };
}

/** The multi-resolution segmentation of one scan (Gao 2016, III-E). */
class Segmentation {
  readonly tracks: Record<Organ, Track>;
  private roundsDone = 0;

  constructor(
    private readonly model: ForestModel,
    private readonly pool: Pool<ContourTasks>,
    private readonly image: Volume<Uint8Array>,
    private readonly progress: Progress,
    start: Vec3,
  ) {
    this.tracks = byOrgan((organ) => ({
      mesh: centredOn(model.meanShapes[organ], start),
      fields: [],
      confidence: 0,
      likelyCc: 0,
    }));
  }

  async refine(level: Level, group: readonly Organ[], region = this.regionAround(group, level)): Promise<void> {
    const scene = createScene(level, region, group.length);
    const onRound = (): void =>
      this.progress(
        this.roundsDone++ / allForestNames(this.model.plan).length,
        `Predicting boundaries at ${level.spacingMm} mm`,
      );
    const coarser = group.map((organ) => this.tracks[organ].fields.at(-1));
    await predictFields(this.model, this.pool, { scene, group, image: this.image, coarser, onRound });
    await Promise.all(
      group.map(async (organ, f) => {
        const { model, tracks } = this;
        const [{ mesh, fields }, field] = [tracks[organ], scene.fields[f]];
        const outcome = await this.pool.run('followField', mesh, model.meanShapes[organ], field, level, model.plan);
        tracks[organ] = { ...outcome, fields: [...fields, field] };
      }),
    );
  }

  private regionAround(group: readonly Organ[], { marginMm }: Level): Box {
    const box = group.map((organ) => boxOfMesh(this.tracks[organ].mesh)).reduce(unionBox);
    return clipBox(padBox(box, marginMm), boxOf(this.image.grid));
  }
}

export interface SegmentJob extends Omit<ContourJob, 'drawnOn'> {
  /** Where the mean shapes start, if not at the image's centre. */
  readonly start?: Vec3;
}

/** The organs that were found, or nothing where the scan holds no pelvis. */
export async function segment(
  model: ForestModel,
  pool: Pool<ContourTasks>,
  { scan, body, organs, progress, start = boxCentre(boxOf(scan.grid)) }: SegmentJob,
): Promise<Map<Organ, Track> | undefined> {
  const { levels, window } = model.plan;
  const run = new Segmentation(model, pool, await pool.run('windowed', scan, window), progress, start);
  for (const level of levels.filter(({ isJoint }) => isJoint))
    await run.refine(level, ORGANS, level === levels[0] ? body : undefined);
  const found = foundAmong(run.tracks);
  if (found.length === 0) return undefined;
  const wanted = organs.filter((organ) => found.includes(organ));
  await Promise.all(
    wanted.map(async (organ) => {
      for (const level of levels.filter(({ isJoint }) => !isJoint)) await run.refine(level, [organ]);
    }),
  );
  return new Map(wanted.map((organ) => [organ, run.tracks[organ]]));
}
