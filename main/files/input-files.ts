import { closeSync, openSync, readFileSync, readSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import type { InputFile } from '../../app/dicom/catalogue';
import { InputError, messageOf } from '../../app/errors';

export const MAX_FILES = 100_000;
export const MAX_ZIP_BYTES = 4 * 2 ** 30;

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

function zipEntries(path: string): InputFile[] {
  const archive = readFileSync(path);
  let [bytes, count] = [0, 0];
  try {
    // A first pass reads only the directory, so that a bomb is refused before anything is inflated.
    unzipSync(archive, {
      filter: (entry) => {
        bytes += entry.originalSize;
        count++;
        return false;
      },
    });
    if (bytes > MAX_ZIP_BYTES || count > MAX_FILES) throw new Error(`it expands to over 4 GB or ${MAX_FILES} files`);
    return Object.entries(unzipSync(archive)).map(([entry, data]) => ({
      name: `${path}/${entry}`,
      read: (length) => data.subarray(0, length),
    }));
  } catch (error) {
    throw new InputError(`${path}: cannot read the zip (${messageOf(error)}). Unpack it and open the CT's folder.`);
  }
}

/** The files that a path stands for: itself, a zip's entries, or all below a folder. */
export function listInputFiles(root: string): InputFile[] {
  const paths: string[] = [];
  const visited = new Set<string>();
  function collect(path: string): void {
    // A broken link below the root is passed over.
    const stats = path === root ? statSync(path) : statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile() && paths.push(path) > MAX_FILES) {
      throw new InputError(`${root}: it holds over ${MAX_FILES} files. Choose one patient's folder.`);
    }
    if (!stats?.isDirectory() || visited.has(realpathSync(path))) return;
    visited.add(realpathSync(path));
    for (const entry of readdirSync(path).sort()) if (!entry.startsWith('._')) collect(join(path, entry));
  }
  collect(root);
  return paths.flatMap((path) => (/\.zip$/i.test(path) ? zipEntries(path) : [diskFile(path)]));
}
