import { defineStore } from 'pinia';
import { ref, shallowRef } from 'vue';

interface Question<Answer extends string> {
  readonly title: string;
  readonly text: string;
  /** The first is the safe one, and has the focus. */
  readonly answers: readonly (readonly [Answer, label: string])[];
}

export const useDialog = defineStore('dialog', () => {
  const page = ref<'shortcuts' | 'templates'>();
  const question = shallowRef<Question<string> & { answer(value?: string): void }>();

  /** Gives nothing when the user dismisses the question. */
  function ask<Answer extends string>(asked: Question<Answer>): Promise<Answer | undefined> {
    return new Promise((resolve) => {
      question.value?.answer();
      question.value = {
        ...asked,
        answer(value) {
          question.value = undefined;
          resolve(value as Answer | undefined);
        },
      };
    });
  }

  return { page, question, ask };
});
