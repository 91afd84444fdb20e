import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { runChecks, type Finding } from '../../app/review/checks';
import { placesIn } from '../../app/review/places';
import { ORGANS, type Organ } from '../../app/structures/organs';
import { usePatient } from './patient';
import { useStructures } from './structures';
import { useView } from './view';

/** A slice that is only scrolled past has not been seen. */
const DWELL_MS = 200;
const CHECK_DELAY_MS = 300;

/** What is left to look at: the checks' findings, and the doubtful places. */
export const useReview = defineStore('review', () => {
  const [patient, structures, view] = [usePatient(), useStructures(), useView()];
  const findings = shallowRef<readonly Finding[]>([]);
  /** The CT has gained slices that this window does not show. */
  const isLate = ref(false);
  /** What auto-contouring draws for this patient. */
  const organs = shallowRef<readonly Organ[]>(ORGANS);
  let [checkTimer, dwellTimer]: (number | undefined)[] = [];

  const places = computed(() => placesIn(structures.rois));
  const doubtful = computed(() => places.value.filter(({ isDoubtful }) => isDoubtful));
  const unseenDoubtful = computed(() => doubtful.value.filter(({ slice }) => !structures.seen.has(slice)));

  function check(): readonly Finding[] {
    const { current } = patient;
    return (findings.value = current
      ? runChecks({ rois: structures.rois, grid: current.scan.grid, metal: current.metal })
      : []);
  }

  function markSeen(): void {
    const isShown = patient.current && (view.maximised ?? 'axial') === 'axial' && !view.isPeeking;
    if (isShown && !structures.seen.has(view.slice)) structures.seen = new Set(structures.seen).add(view.slice);
  }

  function reset(): void {
    [findings.value, isLate.value, organs.value] = [[], false, ORGANS];
  }

  watch(
    () => structures.rois,
    () => {
      clearTimeout(checkTimer);
      checkTimer = setTimeout(check, CHECK_DELAY_MS);
    },
  );
  watch(
    () => [view.slice, view.maximised, view.isPeeking, structures.seen],
    () => {
      clearTimeout(dwellTimer);
      dwellTimer = setTimeout(markSeen, DWELL_MS);
    },
  );
  return { findings, isLate, organs, places, doubtful, unseenDoubtful, check, markSeen, reset };
});
