import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { isRecipe, sourcesOf, withPatches, type Operation } from '../../app/editing/operations';
import { blankRoi, isStale, roiWithId, withAdded, type Roi, type Rois } from '../../app/editing/roi';
import { messageOf } from '../../app/errors';
import { changedSlices } from '../../app/structures/structure';
import { latestOnly } from '../latest-only';
import { inGeometryWorker } from '../workers/geometry';
import { usePatient } from './patient';
import { useStructures } from './structures';
import { useView } from './view';

export interface Proposal {
  readonly title: string;
  readonly operation: Operation;
  /** Where a recipe's result goes: an existing structure, or without an id a new one called `newName`. */
  readonly targetId?: string;
  readonly newName: string;
  /** Derive stale sources again first. */
  readonly updatesSources?: boolean;
}

type Outcome = { readonly of: Proposal; readonly base: Rois } & (
  { readonly rois: Rois; readonly targetId: string } | { readonly problem: string }
);

/** The one preview, apply and cancel state of every whole-structure operation. */
export const useOperation = defineStore('operation', () => {
  const [patient, structures, view] = [usePatient(), useStructures(), useView()];
  const proposal = shallowRef<Proposal>();
  const outcome = shallowRef<Outcome>();

  const isCurrent = computed(() => outcome.value?.of === proposal.value && outcome.value?.base === structures.rois);
  const problem = computed(() => (outcome.value && 'problem' in outcome.value ? outcome.value.problem : ''));
  const changed = computed(() => {
    const last = proposal.value && outcome.value;
    return last && 'rois' in last && last.base === structures.rois
      ? last.rois.filter((roi) => !last.base.includes(roi))
      : [];
  });

  async function performed(rois: Rois, operation: Operation, target: Roi, updatesSources?: boolean): Promise<Rois> {
    let base = rois;
    for (const id of updatesSources ? operation.sources : []) {
      const source = roiWithId(base, id);
      if (source?.derivation && isStale(source, base))
        base = await performed(base, source.derivation.recipe, source, true);
    }
    const sources = sourcesOf(operation, base);
    if (sources.length === 0 || sources.length < operation.sources.length)
      throw new Error(`A source of ${target.name} is missing. Choose the structures to work from.`);
    if (target.isLocked && operation.kind !== 'overlaps')
      throw new Error(`${target.name} is locked. Unlock it to change it.`);
    const plain = sources.map((roi) => ({ ...roi, derivation: undefined, automatic: undefined, doubt: undefined }));
    const patches = await inGeometryWorker((tasks) => tasks.computePatches(operation, plain, patient.grid));
    return withPatches(base, operation, patches, target);
  }

  const refresh = latestOnly(async () => {
    const [of, base] = [proposal.value, structures.rois];
    if (!of) return;
    try {
      const existing = roiWithId(base, isRecipe(of.operation) ? of.targetId : of.operation.sources[0]);
      const rois = existing ? base : withAdded(base, [blankRoi(of.newName.trim() || 'zResult', base)]);
      const target = existing ?? rois[rois.length - 1];
      outcome.value = {
        of,
        base,
        rois: await performed(rois, of.operation, target, of.updatesSources),
        targetId: target.id,
      };
    } catch (error) {
      outcome.value = { of, base, problem: messageOf(error) };
    }
  });

  function propose(next: Proposal | undefined): void {
    outcome.value = undefined;
    proposal.value = next;
  }

  function revise(changes: Partial<Proposal>): void {
    if (proposal.value) proposal.value = { ...proposal.value, ...changes };
  }

  async function apply(): Promise<void> {
    if (!isCurrent.value) await refresh();
    const last = outcome.value;
    if (!last || !isCurrent.value || 'problem' in last) return;
    const touched = changed.value.flatMap((roi) =>
      changedSlices(roiWithId(last.base, roi.id)?.slices ?? new Map(), roi.slices),
    );
    structures.commit(last.rois, {
      label: last.of.title,
      roiId: last.targetId,
      slice: touched.includes(view.slice) ? view.slice : touched.at(touched.length >> 1),
    });
    structures.hiddenIds.delete(last.targetId);
    propose(undefined);
  }

  watch([proposal, () => structures.rois], refresh);
  return { proposal, isCurrent, problem, changed, propose, revise, apply };
});
