import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { OpenCase } from '../../app/contract/messages';
import type { Scan } from '../../app/imaging/scan';

export interface Patient extends Pick<OpenCase, 'caseId' | 'name' | 'identity' | 'metal'> {
  readonly scan: Scan;
}

export const usePatient = defineStore('patient', () => {
  const current = shallowRef<Patient>();

  /** For code that runs only while a patient is open. */
  const open = computed(() => {
    if (!current.value) throw new Error('No patient is open. Open a CT first.');
    return current.value;
  });
  const grid = computed(() => open.value.scan.grid);

  return { current, open, grid };
});
