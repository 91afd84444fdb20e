import { join } from 'node:path';
import { unpackWork } from '../../app/cases/work';
import { caseReport } from '../../app/reports/case-report';
import { readEvents } from './audit';
import { readEntry, type Case } from './cases';
import { caseFolder, revisionFolder, writePrivate } from './layout';
import { readWork } from './revision';

/** Writes the report of a case as it was last saved, as a page inside the case's own folder, and gives its path. */
export function reportOf(store: string, { id, revision, input, metal }: Case): string {
  const work = unpackWork(readWork(revisionFolder(store, id, revision)));
  const path = join(caseFolder(store, id), 'report.html');
  writePrivate([
    [path, caseReport({ summary: readEntry(store, id), scan: input.scan, metal, work, events: readEvents(store, id) })],
  ]);
  return path;
}
