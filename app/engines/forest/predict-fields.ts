import { range } from '../../collections';
import type { Volume } from '../../imaging/grid';
import type { Organ } from '../../structures/organs';
import type { Pool } from '../pool';
import type { Field } from './field';
import { firstRoundWithContext, forestNames, type ForestPlan } from './plan';
import type { Scene } from './scene';
import type { ContourTasks } from './tasks';
import type { Forest } from './tree';

export interface Forests {
  readonly plan: ForestPlan;
  readonly forests: Readonly<Record<string, Forest>>;
}

export interface FieldJob {
  readonly scene: Scene;
  readonly group: readonly Organ[];
  /** The windowed scan. */
  readonly image: Volume<Uint8Array>;
  /** For each organ, the field to start from. */
  readonly coarser: readonly (Field | undefined)[];
  readonly onRound: () => void;
}

/** Runs one level's rounds of auto-context, and leaves the result in the scene's fields. */
export async function predictFields(
  { plan, forests }: Forests,
  pool: Pool<ContourTasks>,
  { scene, group, image, coarser, onRound }: FieldJob,
): Promise<void> {
  const { level, fields } = scene;
  await Promise.all([
    pool.run('resampleImage', scene, image),
    ...fields.map((field, f) => pool.run('inherit', field, coarser[f])),
  ]);
  const band = await pool.run('bandOf', scene);
  const { voxels } = band;
  const share = (part: number): number => Math.round((part * voxels.length) / pool.size);
  const parts = range(0, pool.size).map((part) => voxels.subarray(share(part), share(part + 1)));
  const first = firstRoundWithContext(plan, level);
  for (const [round, name] of forestNames(plan, level, group).entries()) {
    onRound();
    if (round >= first) await Promise.all(group.map((_, f) => pool.run('setContext', scene, f, round === first)));
    await Promise.all(parts.map((part) => pool.run('predict', forests[name], scene, part)));
  }
  await Promise.all(group.map((_, f) => pool.run('finishField', scene, f, band, plan)));
}
