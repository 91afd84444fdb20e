export const MOST_UNDO_STEPS = 500;

export interface Step<State, Note> {
  readonly before: State;
  readonly after: State;
  readonly note: Note;
}

/** An immutable undo history. States share what they have in common, so a step costs only what it changed. */
export interface History<State, Note> {
  readonly present: State;
  readonly done: readonly Step<State, Note>[];
  readonly undone: readonly Step<State, Note>[];
}

export const startHistory = <State, Note>(present: State): History<State, Note> => ({ present, done: [], undone: [] });

export function record<State, Note>(history: History<State, Note>, after: State, note: Note): History<State, Note> {
  if (after === history.present) return history;
  return {
    present: after,
    done: [...history.done, { before: history.present, after, note }].slice(-MOST_UNDO_STEPS),
    undone: [],
  };
}

export function undo<State, Note>(history: History<State, Note>): History<State, Note> {
  const step = history.done.at(-1);
  return step ? { present: step.before, done: history.done.slice(0, -1), undone: [...history.undone, step] } : history;
}

export function redo<State, Note>(history: History<State, Note>): History<State, Note> {
  const step = history.undone.at(-1);
  return step ? { present: step.after, done: [...history.done, step], undone: history.undone.slice(0, -1) } : history;
}
