import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { blankSummary, summarySchema, type Summary, type WorklistRow } from '../../app/cases/entry';
import { explain } from '../files/explain';
import { readJsonFile } from '../files/json-file';
import { hasCase, isLate, readEntry } from './cases';
import { idsIn, incomingFolder } from './layout';

export const incomingSummaryPath = (store: string, id: string): string =>
  join(incomingFolder(store, id), 'summary.json');

function summaryOf(store: string, id: string, isCase: boolean): Summary {
  const incoming = (): Summary => readJsonFile(incomingSummaryPath(store, id), summarySchema);
  if (isCase) {
    const entry = readEntry(store, id);
    return isLate(store, id) ? { ...entry, state: 'late', remark: incoming().remark } : entry;
  }
  if (existsSync(incomingSummaryPath(store, id))) return incoming();
  throw new Error('It was never saved whole. Delete it, and open or send the CT again.');
}

/** Every case, and every series that the node has not yet made one of, newest first. One that is damaged hides no other. */
export function readWorklist(store: string): WorklistRow[] {
  return [...new Set([...idsIn(store, 'cases'), ...idsIn(store, 'incoming')])]
    .map((id): WorklistRow => {
      const canOpen = hasCase(store, id);
      try {
        return { ...summaryOf(store, id, canOpen), id, canOpen };
      } catch (error) {
        return { ...blankSummary('', undefined, 0), state: 'unreadable', remark: explain(error), id, canOpen };
      }
    })
    .sort((a, b) => (a.updatedAt < b.updatedAt ? 1 : -1));
}
