import { dialog, type BrowserWindow } from 'electron';

const SAVE_PATIENCE_MS = 3000;

function mayDiscardWork(window: BrowserWindow): boolean {
  const choice = dialog.showMessageBoxSync(window, {
    type: 'warning',
    message: 'Close without saving?',
    detail: 'Your latest changes could not be saved, and will be lost.',
    buttons: ['Keep working', 'Close and lose changes'],
    cancelId: 0,
  });
  return choice === 1;
}

/** Holds the window open until the last edit is on disk. Gives the way to say whether one is not. */
export function guardClosing(window: BrowserWindow): (hasUnsavedWork: boolean) => void {
  let isUnsaved = false;
  let waiting: NodeJS.Timeout | undefined;
  window.on('close', (event) => {
    if (!isUnsaved) return;
    event.preventDefault();
    waiting ??= setTimeout(() => {
      waiting = undefined;
      if (mayDiscardWork(window)) window.destroy();
    }, SAVE_PATIENCE_MS);
  });
  return (hasUnsavedWork) => {
    isUnsaved = hasUnsavedWork;
    if (isUnsaved || !waiting) return;
    clearTimeout(waiting);
    window.close();
  };
}
