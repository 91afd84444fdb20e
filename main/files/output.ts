import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, messageOf } from '../../app/errors';

export function checkAbsent(path: string, force: boolean | undefined): void {
  if (!force && existsSync(path))
    throw new InputError(`${path}: it already exists. Choose another name, or add --force.`);
}

/** Writes every file beside its target and then renames them all, so that a failure leaves no partial output. */
export function writeFiles(files: Iterable<readonly [path: string, content: Uint8Array | string]>): void {
  const paths: string[] = [];
  const partial = (path: string): string => `${path}.${process.pid}.partial`;
  const attempt = (path: string, action: () => void): void => {
    try {
      action();
    } catch (error) {
      throw new InputError(`${path}: cannot write it (${messageOf(error)}). Choose another place.`);
    }
  };
  try {
    for (const [path, content] of files) {
      attempt(path, () => {
        mkdirSync(dirname(path), { recursive: true });
        paths.push(path);
        writeFileSync(partial(path), content, { flush: true });
      });
    }
    for (const path of paths) attempt(path, () => renameSync(partial(path), path));
  } finally {
    for (const path of paths) rmSync(partial(path), { force: true });
  }
}

/** A user's text as one harmless file name on every platform. */
export function safeFileName(text: string): string {
  const name = text.replace(/[^\p{L}\p{N}_+-]+/gu, '_');
  return /^(con|prn|aux|nul|com\d|lpt\d|)$/i.test(name) ? `${name}_` : name;
}
