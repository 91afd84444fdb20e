import { range, sum } from '../../collections';
import { boxCentre, boxOf, clipBox, padBox, unionBox, type Box, type Volume } from '../../imaging/grid';
import type { Scan } from '../../imaging/scan';
import { distance, subtract, type Vec3 } from '../../imaging/vector';
import { boxOfMesh, type Mesh } from '../../meshes/mesh';
import { FEMURS, ORGANS, SOFT_ORGANS, byOrgan, type Organ } from '../../structures/organs';
import type { Progress } from '../engine';
import type { Pool } from '../pool';
import type { Field } from './field';
import { forestNames, groupsAt, firstRoundWithContext, type ForestPlan, type Level } from './plan';
import { createScene, type Scene } from './scene';
import type { ContourTasks } from './tasks';
import type { Forest } from './tree';

export interface ForestModel {
  readonly plan: ForestPlan;
  readonly meanShapes: Record<Organ, Mesh>;
  readonly forests: Readonly<Record<string, Forest>>;
}

/** An organ's mesh, and the fields that led to it, coarsest first. */
export interface Track {
  mesh: Mesh;
  readonly fields: Field[];
}

const LEAST_FEMUR_CC = 20;
const LEAST_ORGAN_CC = 2;
/** A mesh that ends further than this from where its organ is likely has been led astray. */
const ASTRAY_MM = 60;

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
    this.tracks = byOrgan((organ) => ({ mesh: centredOn(model.meanShapes[organ], start), fields: [] }));
  }

  private report(step: string): void {
    const { levels, contextRounds } = this.model.plan;
    const rounds = sum(levels.map((level) => groupsAt(level).length * (contextRounds + 1)));
    this.progress(0.1 + (0.9 * this.roundsDone) / rounds, step);
  }

  private async predictFields(scene: Scene, group: readonly Organ[]): Promise<void> {
    const { pool, model } = this;
    const { level, fields } = scene;
    await Promise.all([
      pool.run('resampleImage', scene, this.image),
      ...group.map((organ, f) => pool.run('inherit', fields[f], this.tracks[organ].fields.at(-1))),
    ]);
    const band = await pool.run('bandOf', scene);
    const { voxels } = band;
    const share = (part: number): number => Math.round((part * voxels.length) / pool.size);
    const parts = range(0, pool.size).map((part) => voxels.subarray(share(part), share(part + 1)));
    const first = firstRoundWithContext(model.plan, level);
    for (const [round, name] of forestNames(model.plan, level, group).entries()) {
      this.report(`Predicting boundaries at ${level.spacingMm} mm`);
      if (round >= first) await Promise.all(group.map((_, f) => pool.run('setContext', scene, f, round === first)));
      await Promise.all(parts.map((part) => pool.run('predict', model.forests[name], scene, part)));
      this.roundsDone++;
    }
    await Promise.all(group.map((_, f) => pool.run('finishField', scene, f, band, model.plan)));
  }

  async refine(level: Level, group: readonly Organ[], region = this.regionAround(group, level)): Promise<void> {
    const scene = createScene(level, region, group.length);
    await this.predictFields(scene, group);
    await Promise.all(
      group.map(async (organ, f) => {
        const track = this.tracks[organ];
        track.fields.push(scene.fields[f]);
        track.mesh = await this.pool.run('deform', track.mesh, scene.fields[f], level, this.model.plan);
      }),
    );
  }

  private regionAround(group: readonly Organ[], { marginMm }: Level): Box {
    const box = group.map((organ) => boxOfMesh(this.tracks[organ].mesh)).reduce(unionBox);
    return clipBox(padBox(box, marginMm), boxOf(this.image.grid));
  }

  /** The organs that the latest fields hold. Far from the pelvis no forest was trained, so a mesh may need a new start. */
  async recover(level: Level): Promise<Organ[]> {
    const { pool, model } = this;
    const found = await Promise.all(
      ORGANS.map(async (organ) => {
        const track = this.tracks[organ];
        const field = track.fields[track.fields.length - 1];
        const piece = await pool.run('likelyPiece', field);
        if (!piece) return [];
        if (distance(piece.centroid, boxCentre(boxOfMesh(track.mesh))) > ASTRAY_MM) {
          const restarted = centredOn(model.meanShapes[organ], piece.centroid);
          track.mesh = await pool.run('deform', restarted, field, level, model.plan);
        }
        return piece.cc >= (organ.startsWith('Femur') ? LEAST_FEMUR_CC : LEAST_ORGAN_CC) ? [organ] : [];
      }),
    );
    return found.flat();
  }
}

export interface SegmentJob {
  readonly scan: Scan;
  readonly body: Box;
  readonly organs: readonly Organ[];
  readonly progress: Progress;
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
  let found: readonly Organ[] = [];
  for (const level of levels.filter(({ isJoint }) => isJoint)) {
    await run.refine(level, ORGANS, level === levels[0] ? body : undefined);
    found = await run.recover(level);
  }
  if (![FEMURS, SOFT_ORGANS].every((kind) => kind.some((organ) => found.includes(organ)))) return undefined;
  const wanted = organs.filter((organ) => found.includes(organ));
  await Promise.all(
    wanted.map(async (organ) => {
      for (const level of levels.filter(({ isJoint }) => !isJoint)) await run.refine(level, [organ]);
    }),
  );
  return new Map(wanted.map((organ) => [organ, run.tracks[organ]]));
}
