import { existsSync, renameSync, rmSync } from 'node:fs';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { hashSchema } from '../../app/cases/entry';
import type { SharedAttributes } from '../../app/dicom/identity';
import { hashOf } from '../files/hash';
import { namesIn } from '../files/names-in';
import { writeFiles } from '../files/output';

// docs/stored-data.md describes the store. The node only adds to it and the window only changes what is there, so the
// two can run as separate processes without a lock.

const DISCARDED = '.discarded-';

export const idOfSeries = ({ PatientID }: SharedAttributes, seriesUid: string): string => hashOf(PatientID, seriesUid);

export const caseFolder = (store: string, id: string): string => join(store, 'cases', hashSchema.parse(id));
export const incomingFolder = (store: string, id: string): string => join(store, 'incoming', hashSchema.parse(id));
export const revisionFolder = (store: string, id: string, revision: string): string =>
  join(caseFolder(store, id), hashSchema.parse(revision));
export const changeSignal = (store: string): string => join(store, 'changed');

export const idsIn = (store: string, part: 'cases' | 'incoming'): string[] =>
  namesIn(join(store, part)).filter((name) => hashSchema.safeParse(name).success);

/** Only the user can read these, and each is whole and on disk once this returns. */
export const writePrivate = (files: Parameters<typeof writeFiles>[0]): void => writeFiles(files, { isPrivate: true });

/** Tells a window, in this process or another, to look at the store again. */
export const signalChange = (store: string): void => writePrivate([[changeSignal(store), randomUUID()]]);

/** The folder vanishes in one step. Should its removal be cut short, `sweep` finishes it. */
export function discard(store: string, folder: string): void {
  if (existsSync(folder)) renameSync(folder, join(store, DISCARDED + randomUUID()));
  sweep(store);
}

export function sweep(store: string): void {
  for (const name of namesIn(store))
    if (name.startsWith(DISCARDED)) rmSync(join(store, name), { recursive: true, force: true });
}
