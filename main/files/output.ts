import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { threadId } from 'node:worker_threads';
import { InputError, messageOf } from '../../app/errors';

export function checkAbsent(path: string, force: boolean | undefined): void {
  if (!force && existsSync(path))
    throw new InputError(`${path}: it already exists. Choose another name, or add --force.`);
}

/** Makes a rename outlast a power cut. Windows cannot open a folder, and journals its renames. */
function flushFolder(folder: string): void {
  if (process.platform === 'win32') return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Writes every file beside its target and then renames them in order, so that a failure leaves no partial output.
 * Private files are our own store's: only the user can read them.
 */
export function writeFiles(
  files: Iterable<readonly [path: string, content: Uint8Array | string]>,
  { isPrivate = false } = {},
): void {
  const paths: string[] = [];
  const partial = (path: string): string => `${path}.${process.pid}-${threadId}.partial`;
  const attempt = (path: string, action: () => void): void => {
    try {
      action();
    } catch (error) {
      const isFull = ['ENOSPC', 'EDQUOT'].includes((error as NodeJS.ErrnoException).code ?? '');
      const cause = isFull
        ? 'the disk is full. Free some space.'
        : `cannot write it (${messageOf(error)}). Choose another place.`;
      throw new InputError(`${path}: ${cause}`, { cause: error });
    }
  };
  try {
    for (const [path, content] of files) {
      attempt(path, () => {
        mkdirSync(dirname(path), { recursive: true, mode: isPrivate ? 0o700 : 0o777 });
        paths.push(path);
        writeFileSync(partial(path), content, { flush: true, mode: isPrivate ? 0o600 : 0o666 });
      });
    }
    for (const path of paths) attempt(path, () => renameSync(partial(path), path));
    if (isPrivate) for (const folder of new Set(paths.map(dirname))) attempt(folder, () => flushFolder(folder));
  } finally {
    for (const path of paths) rmSync(partial(path), { force: true });
  }
}

/** A user's text as one harmless file name on every platform. */
export function safeFileName(text: string): string {
  const name = text.replace(/[^\p{L}\p{N}_+-]+/gu, '_');
  return /^(con|prn|aux|nul|com\d|lpt\d|)$/i.test(name) ? `${name}_` : name;
}
