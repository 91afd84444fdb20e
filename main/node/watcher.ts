import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { groupBy } from '../../app/collections';
import { looksLikeDicom } from '../../app/dicom/dataset';
import { explain } from '../files/explain';
import { hashOf } from '../files/hash';
import { listInputFiles, pathsBelow } from '../files/input-files';
import { readJsonFile } from '../files/json-file';
import { writePrivate } from '../store/layout';
import type { Inbox, Transfer } from './inbox';

const MOST_POLL_MS = 3000;

/** Takes one folder's new files as one transfer, and says whether all could be read. */
function take(paths: readonly string[], transfer: Transfer, report: (line: string) => void): boolean {
  let isWhole = true;
  for (const file of listInputFiles(paths)) {
    try {
      if (/\.dcm$/i.test(file.name) || looksLikeDicom(file.read(256))) transfer.add(file.read());
    } catch (error) {
      // The path may name the patient.
      report(`A file in the watched folder was refused: ${explain(error).replace(file.name, 'the file')}`);
      isWhole = false;
    }
  }
  transfer.end(isWhole);
  return isWhole;
}

/**
 * Copies CT from a folder to the inbox, and changes nothing there. It polls, since network shares announce no changes,
 * and takes a file only once it has not changed between two looks. Gives the way to stop.
 */
export function watchFolder(
  store: string,
  root: string,
  quietMs: number,
  inbox: Inbox,
  report: (line: string) => void,
): () => void {
  // Remembering what was taken keeps a case that has been deleted from coming back.
  const ledger = join(store, 'watched.json');
  let taken = new Set(existsSync(ledger) ? readJsonFile(ledger, z.array(z.string())) : []);
  let [before, lastError] = [new Set<string>(), ''];
  const refused = new Set<string>();

  function look(): void {
    const files = pathsBelow(root).map((path) => {
      const { size, mtimeMs } = statSync(path);
      return { path, key: hashOf(path, size, mtimeMs) };
    });
    const fresh = groupBy(
      files.filter(({ key }) => before.has(key) && !taken.has(key)),
      ({ path }) => dirname(path),
    );
    for (const [folder, own] of fresh) {
      if (own.every(({ key }) => refused.has(key))) continue;
      const isWhole = take(
        own.map(({ path }) => path),
        inbox.begin(folder),
        report,
      );
      for (const { key } of own) (isWhole ? taken : refused).add(key);
      writePrivate([[ledger, JSON.stringify([...taken])]]);
    }
    before = new Set(files.map(({ key }) => key));
    if (files.length > 0) taken = new Set([...taken].filter((key) => before.has(key)));
  }

  const timer = setInterval(
    () => {
      try {
        look();
        lastError = '';
      } catch (error) {
        const { code = 'it holds too many files' } = error as NodeJS.ErrnoException;
        if (code !== lastError) report(`The watched folder cannot be read (${(lastError = code)}).`);
      }
    },
    Math.min(MOST_POLL_MS, quietMs / 3),
  );
  return () => clearInterval(timer);
}
