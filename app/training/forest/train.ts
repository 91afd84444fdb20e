import { maxBy, range, sum } from '../../collections';
import type { Field } from '../../engines/forest/field';
import {
  allForestNames,
  forestNames,
  groupsAt,
  firstRoundWithContext,
  type ForestPlan,
  type Level,
} from '../../engines/forest/plan';
import type { ForestModel } from '../../engines/forest/segment';
import { sharedTree, type Forest } from '../../engines/forest/tree';
import type { Pool } from '../../engines/pool';
import { InputError } from '../../errors';
import { ORGANS, byOrgan, type Organ } from '../../structures/organs';
import { seededRandom } from '../synthetic/random';
import type { Copy, StagedCopy } from './lesson';
import type { Patient } from './patient';
import type { TrainingTasks } from './tasks';

/** Keeps each finished forest, so that an interrupted run can go on. */
export interface Checkpoints {
  read(name: string): Forest | undefined;
  write(name: string, forest: Forest): void;
}

interface Pupil {
  readonly copy: Copy;
  readonly fold: number;
  /** The fold whose trees give its context. */
  readonly contextFold: number;
  /** As the latest level left them. */
  readonly fields: Partial<Record<Organ, Field>>;
  spare?: ArrayBufferLike;
}

type Seated = readonly [Pupil, StagedCopy];

/** Copies in an order whose every beginning shares them out by the patients' weights. */
function pupilsOf(patients: readonly Patient[], plan: ForestPlan, nextSeed: () => number): Pupil[] {
  const counts = patients.map(() => 0);
  return range(0, plan.levels[0].copies).map(() => {
    const index = maxBy(patients.keys(), (p) => patients[p].weight / (counts[p] + 0.5)) ?? 0;
    const [fold, contextFold] = [index, index + (counts[index]++ % 2)].map((each) => each % plan.folds);
    return { copy: { patient: patients[index], seed: nextSeed() }, fold, contextFold, fields: {} };
  });
}

/**
 * Trains every level's forests, round by round (Gao 2016, III-C). A forest is nearly right on the patients that it
 * learned from, and the next would trust such context blindly. So each tree leaves one fold of the patients out, and every
 * other copy of a patient gets its context from the trees that left it out.
 */
class Training {
  readonly forests: Record<string, Forest> = {};
  private readonly pupils: Pupil[];
  private readonly nextSeed: () => number;

  constructor(
    patients: readonly Patient[],
    private readonly plan: ForestPlan,
    private readonly pool: Pool<TrainingTasks>,
    private readonly checkpoints: Checkpoints,
    private readonly report: (line: string) => void,
  ) {
    const random = seededRandom(plan.seed);
    this.nextSeed = () => Math.floor(random(0, 2 ** 24));
    this.pupils = pupilsOf(patients, plan, this.nextSeed);
  }

  private async seat(level: Level, group: readonly Organ[]): Promise<Seated[]> {
    const seated = this.pupils.slice(0, level.copies).map(async (pupil): Promise<Seated[]> => {
      const [index, coarser] = [this.plan.levels.indexOf(level), group.map((organ) => pupil.fields[organ])];
      const staged = await this.pool.run('stageCopy', pupil.copy, this.plan, index, group, coarser, pupil.spare);
      if (!staged) return [];
      pupil.spare = staged.scene.maps.buffer;
      group.forEach((organ, f) => (pupil.fields[organ] = staged.scene.fields[f]));
      return [[pupil, staged]];
    });
    return (await Promise.all(seated)).flat();
  }

  private async grow(name: string, seated: readonly Seated[], hasContext: boolean, folds: number): Promise<Forest> {
    const seeds = range(0, this.plan.trees).map(this.nextSeed);
    const saved = this.checkpoints.read(name);
    if (saved) return saved;
    const trees = seeds.map(async (seed, t) => {
      const lessons = seated.filter(([{ fold }]) => folds === 1 || fold !== t % folds).map(([, staged]) => staged);
      if (!lessons.some(({ voxels }) => voxels.length > 0))
        throw new InputError(
          `${name}: too few cases have this label for ${folds} folds. Add cases, or set folds to 1.`,
        );
      return sharedTree(await this.pool.run('growTree', lessons, this.plan, hasContext, seed));
    });
    const forest = await Promise.all(trees);
    this.checkpoints.write(name, forest);
    return forest;
  }

  async teach(level: Level, group: readonly Organ[]): Promise<void> {
    const { plan, pool } = this;
    const seated = await this.seat(level, group);
    const total = allForestNames(plan).length;
    const first = firstRoundWithContext(plan, level);
    for (const [round, name] of forestNames(plan, level, group).entries()) {
      const [hasContext, isLast] = [round >= first, round === plan.contextRounds];
      const isFinal = isLast && level === plan.levels.at(-1);
      if (hasContext) await Promise.all(seated.map(([, staged]) => pool.run('setContexts', staged, round === first)));
      const forest = (this.forests[name] = await this.grow(name, seated, hasContext, isFinal ? 1 : plan.folds));
      const unseenBy = (fold: number): Forest => forest.filter((_, t) => t % plan.folds === fold);
      const overlaps = await Promise.all(
        (isFinal ? [] : seated).map(([{ contextFold }, staged]) =>
          pool.run('advance', staged, unseenBy(contextFold), plan, isLast),
        ),
      );
      const dice = group.map(
        (_, f) => sum(overlaps.map((each) => each[f][0])) / sum(overlaps.map((each) => each[f][1])),
      );
      const agreement = isFinal ? '' : `, Dice on samples ${dice.map((value) => value.toFixed(2)).join(' ')}`;
      this.report(`Forest ${Object.keys(this.forests).length}/${total}: ${name}${agreement}`);
    }
  }
}

export async function trainForests(
  patients: readonly Patient[],
  plan: ForestPlan,
  pool: Pool<TrainingTasks>,
  checkpoints: Checkpoints,
  report: (line: string) => void,
): Promise<ForestModel> {
  const shapes = await Promise.all(
    ORGANS.map((organ) => pool.run('meanShape', patients, organ, plan.levels[0].edgeMm)),
  );
  const meanShapes = byOrgan((organ) => shapes[ORGANS.indexOf(organ)]);
  const saved = allForestNames(plan).map((name) => [name, checkpoints.read(name) ?? []] as const);
  if (saved.every(([, forest]) => forest.length > 0)) return { plan, meanShapes, forests: Object.fromEntries(saved) };
  const training = new Training(patients, plan, pool, checkpoints, report);
  for (const level of plan.levels) for (const group of groupsAt(level)) await training.teach(level, group);
  return { plan, meanShapes, forests: training.forests };
}
