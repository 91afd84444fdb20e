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
import type { Mesh } from '../../meshes/mesh';
import { ORGANS, byOrgan, type Organ } from '../../structures/organs';
import { seededRandom } from '../synthetic/random';
import type { StagedCopy } from './lesson';
import type { StoredPatient } from './patient';
import type { TrainingTasks } from './tasks';

/** Keeps each finished forest, so that an interrupted run can go on. */
export interface Checkpoints {
  has(name: string): boolean;
  read(name: string): Forest;
  write(name: string, forest: Forest): void;
}

export interface ForestJob {
  readonly patients: readonly StoredPatient[];
  readonly plan: ForestPlan;
  readonly pool: Pool<TrainingTasks>;
  readonly checkpoints: Checkpoints;
  /** A model to fine-tune: each forest keeps half of its trees, and grows the rest anew. */
  readonly start?: ForestModel;
  readonly report: (line: string) => void;
}

const MOST_SHAPE_EXAMPLES = 12;

/** One warped copy of a patient. */
interface Pupil {
  readonly key: string;
  readonly seed: number;
  readonly fold: number;
  /** The fold whose trees give its context. */
  readonly contextFold: number;
  /** As the latest level left them. */
  readonly fields: Partial<Record<Organ, Field>>;
  spare?: ArrayBufferLike;
}

type Seated = readonly [Pupil, StagedCopy];

/** Copies in an order whose every beginning shares them out by the patients' weights. */
function pupilsOf(patients: readonly StoredPatient[], plan: ForestPlan, nextSeed: () => number): Pupil[] {
  const counts = patients.map(() => 0);
  return range(0, plan.levels[0].copies).map(() => {
    const index = maxBy(patients.keys(), (p) => patients[p].weight / (counts[p] + 0.5)) ?? 0;
    const [fold, contextFold] = [index, index + (counts[index]++ % 2)].map((each) => each % plan.folds);
    return { key: patients[index].key, seed: nextSeed(), fold, contextFold, fields: {} };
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

  constructor(private readonly job: ForestJob) {
    const random = seededRandom(job.plan.seed);
    this.nextSeed = () => Math.floor(random(0, 2 ** 24));
    this.pupils = pupilsOf(job.patients, job.plan, this.nextSeed);
  }

  private async seat(level: Level, group: readonly Organ[]): Promise<Seated[]> {
    const { plan, pool } = this.job;
    const seated = this.pupils.slice(0, level.copies).map(async (pupil): Promise<Seated[]> => {
      const [index, coarser] = [plan.levels.indexOf(level), group.map((organ) => pupil.fields[organ])];
      const staged = await pool.run('stageCopy', pupil.key, pupil.seed, plan, index, group, coarser, pupil.spare);
      if (!staged) return [];
      pupil.spare = staged.scene.maps.buffer;
      group.forEach((organ, f) => (pupil.fields[organ] = staged.scene.fields[f]));
      return [[pupil, staged]];
    });
    return (await Promise.all(seated)).flat();
  }

  private async grow(name: string, seated: readonly Seated[], hasContext: boolean, folds: number): Promise<Forest> {
    const { plan, pool, checkpoints, start } = this.job;
    const seeds = range(0, plan.trees).map(this.nextSeed);
    if (checkpoints.has(name)) return checkpoints.read(name);
    const labelled = seated.filter(([, { voxels }]) => voxels.length > 0);
    if (labelled.length === 0) {
      if (start) return start.forests[name];
      throw new InputError(`${name}: no case has this label. Add one, or use --from bundled.`);
    }
    const trees = seeds.map(async (seed, t) => {
      if (start && t < plan.trees >> 1) return start.forests[name][t];
      // Where one fold holds every case with this label, its trees cannot leave it out.
      const others = labelled.filter(([{ fold }]) => folds === 1 || fold !== t % folds);
      const lessons = (others.length > 0 ? others : labelled).map(([, staged]) => staged);
      return sharedTree(await pool.run('growTree', lessons, plan, hasContext, seed));
    });
    const forest = await Promise.all(trees);
    checkpoints.write(name, forest);
    return forest;
  }

  async teach(level: Level, group: readonly Organ[]): Promise<void> {
    const { plan, pool, patients, report } = this.job;
    const seated = await this.seat(level, group);
    // A joint forest would forget an organ that no case has.
    const teachers = group.every((organ) => patients.some(({ organs }) => organs.includes(organ))) ? seated : [];
    const total = allForestNames(plan).length;
    const first = firstRoundWithContext(plan, level);
    for (const [round, name] of forestNames(plan, level, group).entries()) {
      const [hasContext, isLast] = [round >= first, round === plan.contextRounds];
      const isFinal = isLast && level === plan.levels.at(-1);
      if (hasContext) await Promise.all(seated.map(([, staged]) => pool.run('setContexts', staged, round === first)));
      const forest = (this.forests[name] = await this.grow(name, teachers, hasContext, isFinal ? 1 : plan.folds));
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
      report(`Forest ${Object.keys(this.forests).length}/${total}: ${name}${agreement}`);
    }
  }
}

async function meanShapeOf(organ: Organ, { patients, plan, pool, start }: ForestJob): Promise<Mesh> {
  const examples = patients.filter(({ isSynthetic, organs }) => !isSynthetic && organs.includes(organ));
  const keys = examples.slice(0, MOST_SHAPE_EXAMPLES).map(({ key }) => key);
  const shape = (await pool.run('meanShape', keys, organ, plan.levels[0].edgeMm)) ?? start?.meanShapes[organ];
  if (!shape) throw new InputError(`No case has a whole ${organ}. Add one, or use --from bundled.`);
  return shape;
}

export async function trainForests(job: ForestJob): Promise<ForestModel> {
  const { plan, checkpoints } = job;
  const shapes = await Promise.all(ORGANS.map((organ) => meanShapeOf(organ, job)));
  const meanShapes = byOrgan((organ) => shapes[ORGANS.indexOf(organ)]);
  const names = allForestNames(plan);
  if (names.every((name) => checkpoints.has(name)))
    return { plan, meanShapes, forests: Object.fromEntries(names.map((name) => [name, checkpoints.read(name)])) };
  const training = new Training(job);
  for (const level of plan.levels) for (const group of groupsAt(level)) await training.teach(level, group);
  return { plan, meanShapes, forests: training.forests };
}
