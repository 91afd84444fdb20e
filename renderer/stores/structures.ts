import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import type { AuditEvent } from '../../app/cases/entry';
import { NO_WORK, type Work } from '../../app/cases/work';
import { record, startHistory, type History } from '../../app/editing/history';
import { namesOf, roiWithId, withRoi, type Roi, type Rois } from '../../app/editing/roi';
import { isApproved, withEditsSigned } from '../../app/review/approval';
import type { Slices } from '../../app/structures/structure';
import { useSettings } from './settings';

/** Names an undo step, and says where it happened. */
export interface StepNote {
  readonly label: string;
  readonly roiId?: string;
  readonly slice?: number;
}

export const useStructures = defineStore('structures', () => {
  const settings = useSettings();
  const history = shallowRef<History<Rois, StepNote>>(startHistory([]));
  const exported = shallowRef<Rois>();
  const seen = shallowRef(NO_WORK.seen);
  /** For the audit trail, until they are saved. */
  const events = shallowRef<readonly AuditEvent[]>([]);
  const selectedId = ref<string>();
  const renamingId = ref<string>();
  const hiddenIds = ref(new Set<string>());
  /** One structure's contours in the middle of a drag. */
  const draft = shallowRef<{ readonly roiId: string; readonly slices: Slices }>();
  const reference = shallowRef<Work['reference']>();

  const rois = computed(() => history.value.present);
  const selected = computed(() => roiWithId(rois.value, selectedId.value) ?? rois.value.at(0));
  const visible = computed(() => rois.value.filter(({ id }) => !hiddenIds.value.has(id)));
  const hasUnexportedWork = computed(() => rois.value !== exported.value && rois.value.length > 0);

  const work = computed((): Work => ({
    rois: rois.value,
    reference: reference.value,
    seen: seen.value,
    isExported: rois.value === exported.value,
  }));

  function log(what: string): void {
    events.value = [...events.value, { at: new Date().toISOString(), by: settings.user, what }];
  }

  /** With nothing to undo. */
  function restart(initial: Rois): void {
    history.value = startHistory(initial);
  }

  function start(initial: Work): void {
    restart(initial.rois);
    exported.value = initial.isExported ? initial.rois : undefined;
    [reference.value, seen.value, events.value] = [initial.reference, new Set(initial.seen), []];
    selectedId.value = renamingId.value = draft.value = undefined;
    hiddenIds.value = new Set();
  }

  function commit(next: Rois, note: StepNote): void {
    if (next !== rois.value) {
      const signed = withEditsSigned(rois.value, next, { by: settings.user, at: new Date().toISOString() });
      const name = roiWithId(next, note.roiId)?.name ?? '';
      const withdrawn = rois.value.filter(
        (roi) => isApproved(roi) && !signed.some((now) => now.id === roi.id && isApproved(now)),
      );
      log(note.label.includes(name) ? note.label : `${note.label}: ${name}`);
      if (withdrawn.length > 0) log(`Approval withdrawn: ${namesOf(withdrawn).join(', ')}`);
      history.value = record(history.value, signed, note);
    }
    if (note.roiId) selectedId.value = note.roiId;
  }

  function replace(roi: Roi, label: string, slice?: number): void {
    commit(withRoi(rois.value, roi), { label, roiId: roi.id, slice });
  }

  function toggleHidden(id: string): void {
    if (!hiddenIds.value.delete(id)) hiddenIds.value.add(id);
  }

  return {
    history,
    exported,
    selectedId,
    renamingId,
    hiddenIds,
    draft,
    reference,
    rois,
    selected,
    visible,
    hasUnexportedWork,
    seen,
    events,
    work,
    log,
    restart,
    start,
    commit,
    replace,
    toggleHidden,
  };
});
