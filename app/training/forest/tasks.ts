import { finishField } from '../../engines/forest/band';
import { CHANNELS, LIKELIHOOD, MIDDLE } from '../../engines/forest/field';
import type { ForestPlan } from '../../engines/forest/plan';
import { setContext } from '../../engines/forest/scene';
import { predict, type Forest } from '../../engines/forest/tree';
import type { Mesh } from '../../meshes/mesh';
import type { Organ } from '../../structures/organs';
import { growTree } from './grow-tree';
import { stageCopy, type StagedCopy } from './lesson';
import { meanShape } from './mean-shape';
import type { Patient } from './patient';
import { UNKNOWN } from './split';

const tasks = {
  growTree,

  setContexts({ scene }: StagedCopy, isFirst: boolean): void {
    scene.fields.forEach((_, f) => setContext(scene, f, isFirst));
  },

  /** Predicts a copy's fields. Gives, for each organ, twice the overlap with its samples' labels, and their total. */
  advance({ scene, band, voxels, targets }: StagedCopy, forest: Forest, plan: ForestPlan, isLast: boolean): number[][] {
    predict(forest, scene, band.voxels);
    return scene.fields.map((field, f) => {
      if (isLast) finishField(scene, f, band, plan);
      let [both, total] = [0, 0];
      voxels.forEach((voxel, i) => {
        const at = CHANNELS * (i * scene.fields.length + f);
        if (targets[at] === UNKNOWN) return;
        const [truth, guess] = [
          targets[at + LIKELIHOOD] >= MIDDLE,
          field.data[CHANNELS * voxel + LIKELIHOOD] >= MIDDLE,
        ];
        both += truth && guess ? 2 : 0;
        total += Number(truth) + Number(guess);
      });
      return [both, total];
    });
  },
};

type Staging = Parameters<typeof stageCopy> extends [Patient, ...infer Rest] ? Rest : never;

export type TrainingTasks = typeof tasks & {
  stageCopy(key: string, ...rest: Staging): StagedCopy | undefined;
  meanShape(keys: readonly string[], organ: Organ, edgeMm: number): Mesh | undefined;
};

/** The steps of training that run in worker threads. `read` fetches a stored patient. */
export const trainingTasks = (read: (key: string) => Patient): TrainingTasks => ({
  ...tasks,
  stageCopy: (key, ...rest) => stageCopy(read(key), ...rest),
  meanShape: (keys, organ, edgeMm) =>
    meanShape(
      keys.map((key) => read(key).organs),
      organ,
      edgeMm,
    ),
});
