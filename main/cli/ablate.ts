import { InputError } from '../../app/errors';
import { ORGANS } from '../../app/structures/organs';
import type { LabelledCase } from '../../app/training/labelled-case';
import { partOf } from '../models/model-folder';
import { ablateCurve } from '../training/ablate-curve';
import { ablateForest } from '../training/ablate-forest';
import { casesOfPatients, readCase, type ArchiveOptions } from '../training/archive';
import { curvePlan, forestPlan } from '../training/plans';
import { claimWorkFolder, stampOf } from '../training/run';
import { seenBy, type TrainerOptions } from '../training/train-model';
import { defaultPython } from '../training/trainer-process';
import { openUsableArchive } from './archive-report';
import { inform, printJson, printTable } from './report';

export interface AblateOptions extends ArchiveOptions, TrainerOptions {
  readonly engine: 'curve' | 'forest';
  readonly leaveOut: readonly string[];
  readonly out: string;
  readonly coarse?: string;
  readonly json?: boolean;
}

export async function ablate(root: string, options: AblateOptions): Promise<void> {
  const plan =
    options.engine === 'curve' ? curvePlan(options, 'curve-ablation') : forestPlan(options, 'forest-ablation');
  const archive = await openUsableArchive(root, options);
  const entries = casesOfPatients(archive.cases, options.leaveOut, '--leave-out');
  const coarse = options.coarse === undefined ? undefined : partOf(options.coarse, 'curve');
  if (coarse !== undefined && seenBy(coarse, entries).length > 0)
    throw new InputError(`${coarse}: it was trained on a case that is left out. Choose another --coarse.`);
  const cases = archive.cases.filter((entry) => !entries.includes(entry));
  const job = {
    cases,
    synthetic: archive.list?.synthetic,
    work: options.out,
    workers: options.workers,
    report: inform,
  };
  claimWorkFolder(options.out, stampOf(job, plan, coarse));
  const leftOut: LabelledCase[] = [];
  for (const entry of entries) leftOut.push(await readCase(entry));
  const rows = await ('levels' in plan
    ? ablateForest(job, plan, leftOut)
    : ablateCurve(job, plan, leftOut, { python: options.python ?? defaultPython(), coarse }));
  if (options.json) printJson({ trainedOn: cases.length, scoredOn: options.leaveOut, dice: rows });
  else
    printTable([
      [`Dice on ${options.leaveOut.join(', ')}`, ...ORGANS],
      ...Object.entries(rows).map(([name, dice]) => [name, ...ORGANS.map((organ) => dice[organ].toFixed(3))]),
    ]);
}
