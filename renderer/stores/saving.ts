import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import type { AuditEvent } from '../../app/cases/entry';
import { blobIdsIn, packWork, type Work } from '../../app/cases/work';
import { messageOf } from '../../app/errors';
import { request } from '../bridge';
import { latestOnly } from '../latest-only';
import { usePatient } from './patient';
import { useStatus } from './status';
import { useStructures } from './structures';

const RETRY_MS = 1500;
/** Which slices have been seen changes with every scroll, and can wait. */
const SEEN_DELAY_MS = 800;

/** Saves the open case after every change, and keeps trying where it cannot. */
export const useSaving = defineStore('saving', () => {
  const [patient, structures, status] = [usePatient(), useStructures(), useStatus()];
  const saved = shallowRef<Work>();
  const problem = ref('');
  let storedIds: ReadonlySet<string> = new Set();
  let timer: number | undefined;

  const hasUnsavedWork = computed(() => {
    const { work, events } = structures;
    const isSame = (['rois', 'reference', 'isExported'] as const).every((key) => work[key] === saved.value?.[key]);
    return patient.current !== undefined && (!isSame || events.length > 0);
  });

  function later(ms: number): void {
    timer ??= setTimeout(() => void save(), ms);
  }

  const save = latestOnly(async () => {
    clearTimeout(timer);
    timer = undefined;
    const { work, events }: { work: Work; events: readonly AuditEvent[] } = structures;
    const caseId = patient.current?.caseId;
    if (caseId === undefined || (work === saved.value && events.length === 0)) return;
    const packed = packWork(work, storedIds);
    try {
      await request('save', { caseId, ...packed, events: [...events] });
      if (caseId !== patient.current?.caseId) return;
      [saved.value, storedIds] = [work, blobIdsIn(packed.work)];
      structures.events = structures.events.slice(events.length);
      status.withdraw(problem.value);
      problem.value = '';
    } catch (error) {
      if (caseId !== patient.current?.caseId) return;
      storedIds = new Set();
      if (!problem.value) {
        problem.value = `Your changes are not saved yet. They are kept in this window, and saving is tried again. ${messageOf(error)}`;
        status.tell('error', problem.value);
      }
      later(RETRY_MS);
    }
  });

  /** For a case that has just been opened, with the blobs that the store holds of it. */
  function start(stored: ReadonlySet<string>): void {
    [saved.value, storedIds, problem.value] = [undefined, stored, ''];
  }

  watch(
    () => [structures.rois, structures.reference, structures.exported, structures.events],
    // In a task of its own, so that packing a large change and drawing it do not hold the window as one.
    () => setTimeout(() => void save()),
  );
  watch(
    () => structures.seen,
    () => later(SEEN_DELAY_MS),
  );
  return { hasUnsavedWork, problem, save, start };
});
