import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import { record, startHistory, type History } from '../../app/editing/history';
import { roiWithId, withRoi, type Roi, type Rois } from '../../app/editing/roi';
import type { Slices, Structure } from '../../app/structures/structure';

/** Names an undo step, and says where it happened. */
export interface StepNote {
  readonly label: string;
  readonly roiId?: string;
  readonly slice?: number;
}

export const useStructures = defineStore('structures', () => {
  const history = shallowRef<History<Rois, StepNote>>(startHistory([]));
  const exported = shallowRef<Rois>(history.value.present);
  const selectedId = ref<string>();
  const renamingId = ref<string>();
  const hiddenIds = ref(new Set<string>());
  /** One structure's contours in the middle of a drag. */
  const draft = shallowRef<{ readonly roiId: string; readonly slices: Slices }>();
  const reference = shallowRef<{ readonly name: string; readonly structures: readonly Structure[] }>();

  const rois = computed(() => history.value.present);
  const selected = computed(() => roiWithId(rois.value, selectedId.value) ?? rois.value.at(0));
  const visible = computed(() => rois.value.filter(({ id }) => !hiddenIds.value.has(id)));
  const hasUnexportedWork = computed(() => rois.value !== exported.value && rois.value.length > 0);

  function start(initial: Rois): void {
    history.value = startHistory(initial);
    exported.value = initial;
    selectedId.value = renamingId.value = draft.value = reference.value = undefined;
    hiddenIds.value = new Set();
  }

  function commit(next: Rois, note: StepNote): void {
    history.value = record(history.value, next, note);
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
    start,
    commit,
    replace,
    toggleHidden,
  };
});
