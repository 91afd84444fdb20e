import { defineStore } from 'pinia';
import { computed, ref, shallowRef, type ShallowRef } from 'vue';
import type { Finding } from '../../app/review/checks';

export interface Question<Answer extends string = string> {
  readonly title: string;
  readonly text: string;
  /** The first is the safe one, and has the focus. */
  readonly answers: readonly (readonly [Answer, label: string, picture?: string])[];
}

/** A last look at the checks' findings. One that blocks leaves no way on. */
export interface Confirmation {
  readonly title: string;
  readonly findings: readonly Finding[];
  readonly note?: string;
  readonly go: string;
  /** Asks for the user's name, starting from this. */
  readonly name?: string;
}

export type Asked<T> = T & { answer(value?: string): void };

function pose<T>(slot: ShallowRef<Asked<T> | undefined>, asked: T): Promise<string | undefined> {
  return new Promise((resolve) => {
    slot.value?.answer();
    slot.value = {
      ...asked,
      answer(value) {
        slot.value = undefined;
        resolve(value);
      },
    };
  });
}

export const useDialog = defineStore('dialog', () => {
  const page = ref<'shortcuts' | 'templates' | 'models' | 'network'>();
  const question = shallowRef<Asked<Question>>();
  const confirmation = shallowRef<Asked<Confirmation>>();
  const isOpen = computed(() => [page, question, confirmation].some(({ value }) => value !== undefined));

  /** Gives nothing when the user dismisses the question. */
  const ask = <Answer extends string>(asked: Question<Answer>): Promise<Answer | undefined> =>
    pose<Question>(question, asked) as Promise<Answer | undefined>;

  /** Gives the user's name, which is empty where none was asked for, or nothing when they go back. */
  const confirm = (asked: Confirmation): Promise<string | undefined> => pose(confirmation, asked);

  return { page, question, confirmation, isOpen, ask, confirm };
});
