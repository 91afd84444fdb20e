import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import { settingsSchema, type Settings } from '../../app/contract/settings';
import { request } from '../bridge';
import { useStatus } from './status';

const SAVE_DELAY_MS = 250;

export const useSettings = defineStore('settings', () => {
  const status = useStatus();
  const current = shallowRef(settingsSchema.parse({}));
  const login = ref('');
  /** Who signs edits: the person last named in an approval, or else whoever is logged in. */
  const user = computed(() => current.value.reviewer || login.value);
  let timer: number | undefined;

  async function load(): Promise<void> {
    const read = await request('readSettings', {});
    [current.value, login.value] = [read.settings, read.login];
    status.tell('warning', ...read.warnings);
  }

  function save(): void {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    request('writeSettings', current.value).catch(status.fail);
  }

  function change(changes: Partial<Settings>): void {
    current.value = { ...current.value, ...changes };
    timer ??= setTimeout(save, SAVE_DELAY_MS);
  }

  window.addEventListener('beforeunload', save);
  return { current, user, load, change };
});
