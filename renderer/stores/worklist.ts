import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import type { WorklistRow } from '../../app/cases/entry';
import type { Responses } from '../../app/contract/messages';
import { request } from '../bridge';
import { latestOnly } from '../latest-only';
import { usePatient } from './patient';

/** The stored cases, and what the network has done. */
export const useWorklist = defineStore('worklist', () => {
  const patient = usePatient();
  const rows = shallowRef<readonly WorklistRow[]>();
  const network = shallowRef<Responses['networkState']>({ log: [], sends: [] });

  const refresh = latestOnly(async () => {
    if (!patient.current || !rows.value) rows.value = await request('worklist', {});
    network.value = await request('networkState', {});
  });

  return { rows, network, refresh };
});
