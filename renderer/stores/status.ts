import { defineStore } from 'pinia';
import { ref, shallowRef } from 'vue';
import { messageOf } from '../../app/errors';

export interface Message {
  readonly kind: 'done' | 'warning' | 'error';
  readonly text: string;
}

interface Task {
  readonly step: string;
  readonly fraction?: number;
  readonly canCancel?: boolean;
  /** The open case is about to go, so an edit made now could not be saved. */
  readonly holdsEditing?: boolean;
}

const HINT_MS = 5000;

/** What the workstation is doing, and what it has to tell the user. */
export const useStatus = defineStore('status', () => {
  const task = shallowRef<Task>();
  const messages = shallowRef<readonly Message[]>([]);
  const hint = ref('');
  const engine = ref('');
  let hintTimer: number | undefined;

  function tell(kind: Message['kind'], ...texts: readonly string[]): void {
    const kept = messages.value.filter((message) => message.kind !== 'done' && !texts.includes(message.text));
    messages.value = [...texts.map((text) => ({ kind, text })), ...kept];
  }

  function fail(error: unknown): void {
    tell('error', messageOf(error));
  }

  function dismiss(message?: Message): void {
    messages.value = messages.value.filter((other) => message && other !== message);
  }

  function withdraw(text: string): void {
    if (text) messages.value = messages.value.filter((message) => message.text !== text);
  }

  /** A passing remark in the status bar. */
  function remark(text: string): void {
    hint.value = text;
    clearTimeout(hintTimer);
    hintTimer = setTimeout(() => (hint.value = ''), HINT_MS);
  }

  function report(fraction: number, step = task.value?.step ?? ''): void {
    if (task.value) task.value = { ...task.value, fraction, step };
  }

  /** Runs one task at a time, and shows its failure. */
  async function run(started: Task, work: () => Promise<void>): Promise<void> {
    if (task.value) return;
    task.value = started;
    messages.value = messages.value.filter(({ kind }) => kind === 'warning');
    try {
      await work();
    } catch (error) {
      fail(error);
    } finally {
      task.value = undefined;
    }
  }

  return { task, messages, hint, engine, tell, fail, dismiss, withdraw, remark, report, run };
});
