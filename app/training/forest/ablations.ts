import { mean } from '../../collections';
import { bodyOutline } from '../../engines/external';
import { contoursOf } from '../../engines/forest/engine';
import type { ForestPlan } from '../../engines/forest/plan';
import { segment, type ForestModel, type Track } from '../../engines/forest/segment';
import type { ContourTasks } from '../../engines/forest/tasks';
import type { Pool } from '../../engines/pool';
import { boxOf, type Box } from '../../imaging/grid';
import { boxOfMesh, type Mesh } from '../../meshes/mesh';
import { overlapOf } from '../../review/metrics';
import { ORGANS, byOrgan, type Organ } from '../../structures/organs';
import { rasterise } from '../../structures/rasterise';
import { boxOfSlices } from '../../structures/structure';
import type { LabelledCase } from '../labelled-case';
import { searchLocally } from './local-search';

/** Each departs in one setting from the plan, taken without this engine's additions to the paper. */
export const VARIANTS = {
  'multi-task': {},
  'regression-only': { regressionWeight: 1 },
  'classification-only': { regressionWeight: 0 },
  'weight-0.25': { regressionWeight: 0.25 },
  'weight-0.75': { regressionWeight: 0.75 },
  'context-0-rounds': { contextRounds: 0 },
  'context-1-round': { contextRounds: 1 },
  'inherited-context': { inheritsContext: true },
} satisfies Record<string, Partial<ForestPlan>>;

export type Dice = Record<Organ, number>;

/** As in the paper, each organ is given the range that scores best. */
const SEARCH_RANGES_MM = [10, 15, 20, 25, 30, 35];

type Tracks = ReadonlyMap<Organ, Track>;

/** Scores forests on cases that they were not trained on. A Dice is the mean over the cases that have that label. */
export class Examiner {
  private readonly bodies: readonly Box[];

  constructor(
    private readonly cases: readonly LabelledCase[],
    private readonly pool: Pool<ContourTasks>,
  ) {
    this.bodies = cases.map(({ scan }) => boxOfSlices(bodyOutline(scan), scan.grid) ?? boxOf(scan.grid));
  }

  async tracks(model: ForestModel, inflation: number): Promise<Tracks[]> {
    const found: Tracks[] = [];
    for (const [c, { scan }] of this.cases.entries()) {
      const job = { scan, body: this.bodies[c], organs: ORGANS, progress: () => undefined };
      found.push((await segment({ ...model, plan: { ...model.plan, inflation } }, this.pool, job)) ?? new Map());
    }
    return found;
  }

  async dice(meshes: readonly ReadonlyMap<Organ, { mesh: Mesh }>[], { femurLengthMm }: ForestPlan): Promise<Dice> {
    const contours = await Promise.all(
      this.cases.map(({ scan }, c) => contoursOf(meshes[c], scan.grid.z, femurLengthMm, this.pool)),
    );
    return byOrgan((organ) =>
      mean(
        this.cases.flatMap(({ scan, labels }, c) => {
          const truth = labels.get(organ)?.mask;
          return truth ? [overlapOf(truth, rasterise(contours[c].get(organ) ?? new Map(), scan.grid)).dice] : [];
        }),
      ),
    );
  }

  /** Table IV. `boxes` are the results whose bounding boxes start the meshes, for the box-based kind. */
  async localSearch(classifier: ForestModel, maps: readonly Tracks[], boxes?: readonly Tracks[]): Promise<Dice> {
    const byRange: Dice[] = [];
    for (const rangeMm of SEARCH_RANGES_MM) {
      const meshes = maps.map(
        (tracks, c) =>
          new Map(
            [...tracks].map(([organ, track]) => {
              const box = boxes && boxOfMesh((boxes[c].get(organ) ?? track).mesh);
              return [organ, { mesh: searchLocally(classifier, organ, track, rangeMm, box) }];
            }),
          ),
      );
      byRange.push(await this.dice(meshes, classifier.plan));
    }
    return byOrgan((organ) => Math.max(...byRange.map((dice) => dice[organ])));
  }
}
