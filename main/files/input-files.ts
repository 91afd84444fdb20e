import { closeSync, openSync, readFileSync, readSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unzipSync, type Unzipped } from 'fflate';
import type { InputFile } from '../../app/dicom/catalogue';
import { InputError, messageOf } from '../../app/errors';

export const MAX_FILES = 100_000;
export const MAX_ZIP_BYTES = 4 * 2 ** 30;
/** Hidden copies and bins that operating systems leave on a stick. */
const IS_LITTER = /^(\._|__MACOSX$|\.Trash|\$RECYCLE\.BIN$|System Volume Information$|lost\+found$)/i;

export function diskFile(path: string): InputFile {
  return {
    name: path,
    read(length) {
      if (length === undefined) return readFileSync(path);
      const start = new Uint8Array(length);
      const descriptor = openSync(path, 'r');
      try {
        return start.subarray(0, readSync(descriptor, start));
      } finally {
        closeSync(descriptor);
      }
    },
  };
}

function unzipped(path: string, filter: (name: string, bytes: number) => boolean): Unzipped {
  try {
    return unzipSync(readFileSync(path), { filter: ({ name, originalSize }) => filter(name, originalSize) });
  } catch (error) {
    throw new InputError(`${path}: cannot read the zip (${messageOf(error)}). Unpack it and open the CT's folder.`);
  }
}

const isWanted = (entry: string): boolean =>
  !entry.endsWith('/') && !entry.split('/').some((part) => IS_LITTER.test(part));

/** Keeps one zip inflated at a time, so that an archive of many never sits in memory. */
class Zips {
  private last?: { path: string; entries: Unzipped };
  private readonly failures = new Map<string, unknown>();

  /** Reads only the directory, so that a bomb is refused before anything is inflated. */
  list(path: string): InputFile[] {
    const names: string[] = [];
    let total = 0;
    unzipped(path, (name, bytes) => {
      if (names.push(name) > MAX_FILES || (total += bytes) > MAX_ZIP_BYTES)
        throw new Error(`it expands to over 4 GB or ${MAX_FILES} files`);
      return false;
    });
    return names.filter(isWanted).map((entry) => ({
      name: `${path}/${entry}`,
      read: (length) => this.inflated(path)[entry].subarray(0, length),
    }));
  }

  private inflated(path: string): Unzipped {
    if (this.failures.has(path)) throw this.failures.get(path);
    try {
      if (this.last?.path !== path) this.last = { path, entries: unzipped(path, isWanted) };
      return this.last.entries;
    } catch (error) {
      this.failures.set(path, error);
      throw error;
    }
  }
}

/** Every file below a folder, in a fixed order. Links are followed once; a broken one is passed over. */
export function pathsBelow(root: string, most = MAX_FILES): string[] {
  const paths: string[] = [];
  const visited = new Set<string>();
  function collect(path: string): void {
    const stats = path === root ? statSync(path) : statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile() && paths.push(path) > most)
      throw new InputError(`${root}: it holds over ${most} files. Choose a smaller folder.`);
    if (!stats?.isDirectory() || visited.has(realpathSync(path))) return;
    visited.add(realpathSync(path));
    for (const entry of readdirSync(path).sort()) if (!IS_LITTER.test(entry)) collect(join(path, entry));
  }
  collect(root);
  return paths;
}

/** The files that paths stand for: themselves, a zip's entries, all below a folder, or all beside a DICOMDIR. */
export function listInputFiles(roots: readonly string[], most = MAX_FILES): InputFile[] {
  const zips = new Zips();
  return roots
    .flatMap((root) => pathsBelow(/^dicomdir$/i.test(basename(root)) ? dirname(root) : root, most))
    .flatMap((path) => {
      if (!/\.zip$/i.test(path)) return diskFile(path);
      try {
        return zips.list(path);
      } catch (error) {
        // The catalogue decides whether a file that cannot be read matters.
        return {
          name: path,
          read: () => {
            throw error;
          },
        };
      }
    });
}
