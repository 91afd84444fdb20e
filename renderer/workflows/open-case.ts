import { nextTick } from 'vue';
import { NO_WORK, unpackWork } from '../../app/cases/work';
import type { OpenCase } from '../../app/contract/messages';
import { toRoi } from '../../app/editing/roi';
import { planeSize, voxelCount } from '../../app/imaging/grid';
import { plural } from '../../app/collections';
import { request } from '../bridge';
import { fileName } from '../format';
import { useDialog } from '../stores/dialog';
import { useOperation } from '../stores/operation';
import { usePatient } from '../stores/patient';
import { useReview } from '../stores/review';
import { useSaving } from '../stores/saving';
import { useStatus } from '../stores/status';
import { useStructures } from '../stores/structures';
import { useTools } from '../stores/tools';
import { useView } from '../stores/view';
import { endGesture } from '../tools/drafting';
import { frameOrgans } from './navigate';
import { noticeLateSlices } from './review';

const VOXELS_PER_MESSAGE = 2 ** 20;

async function mayLeave(): Promise<boolean> {
  const saving = useSaving();
  await saving.save();
  if (!saving.hasUnsavedWork) return true;
  const answer = await useDialog().ask({
    title: 'Leave this case without saving?',
    text: 'Your latest changes could not be saved, and will be lost.',
    answers: [
      ['stay', 'Keep working'],
      ['leave', 'Leave and lose changes'],
    ],
  });
  return answer === 'leave';
}

async function readVoxels({ caseId, scan: { grid } }: OpenCase): Promise<Int16Array> {
  const data = new Int16Array(voxelCount(grid));
  const count = Math.ceil(VOXELS_PER_MESSAGE / planeSize(grid));
  let next = 0;
  async function fetchRest(): Promise<void> {
    for (let first = next; first < grid.z.length; first = next) {
      next += count;
      useStatus().report(first / grid.z.length);
      data.set(await request('readSlices', { caseId, first, count }), first * planeSize(grid));
    }
  }
  // With two in flight, one is packed while the other is unpacked.
  await Promise.all([fetchRest(), fetchRest()]);
  return data;
}

async function chooseStructureSet({ structureSets }: OpenCase): Promise<OpenCase['structureSets'][number] | undefined> {
  if (structureSets.length < 2) return structureSets.at(0);
  const answer = await useDialog().ask({
    title: 'Which structures?',
    text: 'Several structure sets belong to this CT.',
    answers: [
      ['none', 'None: open the CT alone'],
      ...structureSets.map(
        ({ name, structures }) => [name, `${fileName(name)} · ${plural(structures.length, 'structure')}`] as const,
      ),
    ],
  });
  return structureSets.find(({ name }) => name === answer);
}

function putAway(): void {
  const tools = useTools();
  endGesture();
  tools.pointer = tools.ruler = undefined;
  useOperation().propose(undefined);
  const voxels = usePatient().current?.scan.data.buffer as ArrayBuffer | undefined;
  usePatient().current = undefined;
  // Frees them as soon as the views have gone, instead of whenever garbage is next collected.
  void nextTick(() => voxels?.transfer(0));
  useStructures().start(NO_WORK);
  useReview().reset();
  useView().fields = {};
  useStatus().dismiss();
}

async function show(opened: OpenCase): Promise<void> {
  // The main process has already let go of the case before, which could no longer be saved.
  putAway();
  const { caseId, name, identity, metal, scan, stored } = opened;
  const saved = stored ? unpackWork(stored) : NO_WORK;
  const structureSet = await chooseStructureSet(opened);
  const data = await readVoxels(opened);
  const structures = useStructures();
  usePatient().current = { caseId, name, identity, metal, scan: { ...scan, data } };
  useSaving().start(new Set(stored?.blobs.keys()));
  structures.start(structureSet ? { ...saved, rois: structureSet.structures.map(toRoi), isExported: true } : saved);
  structures.log(stored ? 'Opened' : `Opened from ${name}`);
  useView().reset();
  frameOrgans();
  useStatus().tell('warning', ...opened.warnings, ...(structureSet?.warnings ?? []));
  await noticeLateSlices();
}

async function openSeries(paths: string[], seriesUid?: string): Promise<void> {
  const result = await request('open', { paths, seriesUid });
  if (!('choices' in result)) return show(result);
  const chosen = await useDialog().ask({
    title: 'Which CT?',
    text: 'There are several series here.',
    answers: [
      ['', 'Cancel'],
      ...result.choices.map((choice) => [choice.seriesUid, choice.label, choice.thumbnail] as const),
    ],
  });
  if (chosen) await openSeries(paths, chosen);
}

async function opening(step: string, work: () => Promise<void>): Promise<void> {
  await useStatus().run({ step, holdsEditing: true }, async () => {
    endGesture();
    if (await mayLeave()) await work();
  });
}

export const closeCase = (): Promise<void> =>
  opening('Saving', async () => {
    await request('closeCase', {});
    putAway();
  });

export const openStored = (id: string): Promise<void> =>
  opening('Opening the case', async () => show(await request('openStored', { id })));

export const openPaths = (paths: string[]): Promise<void> => opening('Reading the CT', () => openSeries(paths));

export const openSample = (): Promise<void> =>
  opening('Making the sample patient', async () => show(await request('openSample', {})));

export async function chooseAndOpen(kind: 'folder' | 'file'): Promise<void> {
  const path = await request('choosePath', { kind });
  if (path) await openPaths([path]);
}
