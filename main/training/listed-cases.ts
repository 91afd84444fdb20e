import { join } from 'node:path';
import { InputError } from '../../app/errors';
import { axesOf, type Grid } from '../../app/imaging/grid';
import { ORGANS, type Organ } from '../../app/structures/organs';
import { rasterise } from '../../app/structures/rasterise';
import {
  caseListSchema,
  labelFrom,
  syntheticCase,
  type CaseList,
  type Label,
  type LabelSource,
  type LabelledCase,
} from '../../app/training/labelled-case';
import { readJsonFile } from '../files/json-file';
import { openInput, openStructures, type OpenedInput } from '../files/open-input';

function sameGrid(a: Grid, b: Grid): boolean {
  return axesOf(a).every((axis, i) => {
    const other = axesOf(b)[i];
    return axis.length === other.length && axis.every((mm, j) => Math.abs(mm - other[j]) < 0.05);
  });
}

function readLabel(archive: string, organ: Organ, source: LabelSource, input: OpenedInput): Label {
  const path = join(archive, source.file);
  const { grid } = input.scan;
  if ('roi' in source) {
    const structure = openStructures(path, input).structures.find(({ name }) => name === source.roi);
    if (!structure) throw new InputError(`${path}: it has no structure named ${source.roi}. Correct the case list.`);
    return labelFrom(organ, rasterise(structure.slices, grid), source);
  }
  const labels = openInput(path).scan;
  if (!sameGrid(labels.grid, grid))
    throw new InputError(`${path}: its voxels are not the CT's. Resample it to the CT.`);
  const mask = { grid, data: new Uint8Array(labels.data.length) };
  for (let i = 0; i < mask.data.length; i++) if (labels.data[i] === source.label) mask.data[i] = 1;
  return labelFrom(organ, mask, source);
}

export function readCase(archive: string, { name, ct, weight, organs }: CaseList['cases'][number]): LabelledCase {
  const input = openInput(join(archive, ct));
  const labels = new Map<Organ, Label>();
  for (const organ of ORGANS) if (organs[organ]) labels.set(organ, readLabel(archive, organ, organs[organ], input));
  return { name, weight, isSynthetic: false, scan: input.scan, labels };
}

export function* casesOf(archive: string, list: CaseList): Generator<LabelledCase> {
  for (const entry of list.cases) yield readCase(archive, entry);
  // Seed 0 is the sample patient, which the model must contour unseen.
  for (let seed = 1; seed <= list.synthetic.count; seed++) yield syntheticCase(seed, list.synthetic.weight);
}

/** The cases to train on, and those left out with the labels that they are scored against. */
export function readCaseList(
  path: string,
  leaveOut: readonly string[],
): { list: CaseList; leftOut: CaseList['cases'] } {
  const all = readJsonFile(path, caseListSchema);
  const leftOut = leaveOut.map((name) => {
    const entry = all.cases.find((each) => each.name === name);
    if (!entry) throw new InputError(`${path}: it has no case ${name}. Correct --leave-out.`);
    return { ...entry, organs: { ...entry.organs, ...entry.scoredAgainst } };
  });
  return { list: { ...all, cases: all.cases.filter(({ name }) => !leaveOut.includes(name)) }, leftOut };
}
