import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { sendSchema, type Destination, type FailedSend } from '../../app/contract/network';
import { explain } from '../files/explain';
import { hashOf } from '../files/hash';
import { readJsonFile } from '../files/json-file';
import { namesIn } from '../files/names-in';
import { appendEvents, eventOf } from '../store/audit';
import { isLate } from '../store/cases';
import { caseFolder, idsIn, writePrivate } from '../store/layout';

const folderOf = (store: string, caseId: string): string => join(caseFolder(store, caseId), 'outbox');
const stemOf = (store: string, { caseId, key }: Pick<FailedSend, 'caseId' | 'key'>): string =>
  join(folderOf(store, caseId), key);

/** Keeps the file until it has arrived. It replaces any earlier export of the case that waits for the same place. */
export function queueSend(
  store: string,
  caseId: string,
  destination: Destination,
  askedBy: string,
  file: Uint8Array,
): FailedSend {
  const send = { caseId, key: hashOf(destination.name), destination, askedBy, attempts: 0, error: 'Not sent yet.' };
  writePrivate([
    [`${stemOf(store, send)}.dcm`, file],
    [`${stemOf(store, send)}.json`, JSON.stringify(send)],
  ]);
  return send;
}

export function waitingSends(store: string): FailedSend[] {
  return idsIn(store, 'cases').flatMap((caseId) =>
    namesIn(folderOf(store, caseId))
      .filter((name) => name.endsWith('.json'))
      .map((name) => ({
        ...readJsonFile(join(folderOf(store, caseId), name), sendSchema),
        caseId,
        key: name.slice(0, -'.json'.length),
      })),
  );
}

export function dropSend(store: string, send: Pick<FailedSend, 'caseId' | 'key'>): void {
  for (const extension of ['json', 'dcm']) rmSync(`${stemOf(store, send)}.${extension}`, { force: true });
}

/** Gives why it failed, or nothing where it arrived. */
export async function attemptSend(store: string, own: string, send: FailedSend): Promise<string | undefined> {
  const { caseId, destination, askedBy, attempts } = send;
  const note = (what: string): void => appendEvents(store, caseId, [eventOf(askedBy, `${what} ${destination.name}`)]);
  try {
    if (isLate(store, caseId))
      throw new Error('More slices of the CT have arrived since. Review the case, and send it again.');
    const path = `${stemOf(store, send)}.dcm`;
    await (await import('./sender')).sendStructures(own, destination, path, readFileSync(path));
  } catch (error) {
    note('Failed to send to');
    writePrivate([
      [`${stemOf(store, send)}.json`, JSON.stringify({ ...send, attempts: attempts + 1, error: explain(error) })],
    ]);
    return explain(error);
  }
  dropSend(store, send);
  note('Sent to');
  return undefined;
}
