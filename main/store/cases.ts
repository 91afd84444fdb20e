import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { LATE_WARNINGS, carriedOver, hasHandwork } from '../../app/cases/carry-over';
import {
  CASE_FORMAT,
  blankSummary,
  entrySchema,
  hashSchema,
  stateOf,
  type AuditEvent,
  type Entry,
} from '../../app/cases/entry';
import { packWork, unpackWork, type PackedWork } from '../../app/cases/work';
import { InputError } from '../../app/errors';
import { findMetal } from '../../app/review/metal';
import { fingerprintOf, hashOf } from '../files/hash';
import { readJsonFile } from '../files/json-file';
import type { OpenedInput } from '../files/input-kinds';
import { appendEvents, eventOf } from './audit';
import { caseFolder, discard, idOfSeries, incomingFolder, revisionFolder, writePrivate } from './layout';
import { readHeader, readScan, readWork, revisionOf, writeScan, writeWork, type StoredScan } from './revision';

/** A CT, and where in the store it belongs. */
export interface Case extends StoredScan {
  readonly id: string;
  readonly revision: string;
}

export interface Save extends PackedWork {
  readonly events: readonly AuditEvent[];
}

/** `late.json`: slices have arrived that the case lacks. Once the series is complete again, it names the new revision. */
const lateSchema = z.object({ revision: hashSchema.optional() });

const entryPath = (store: string, id: string): string => join(caseFolder(store, id), 'entry.json');
const latePath = (store: string, id: string): string => join(caseFolder(store, id), 'late.json');

export const hasCase = (store: string, id: string): boolean => existsSync(entryPath(store, id));
export const isLate = (store: string, id: string): boolean => existsSync(latePath(store, id));
export const markLate = (store: string, id: string, revision?: string): void =>
  writePrivate([[latePath(store, id), JSON.stringify({ revision })]]);
export const clearLate = (store: string, id: string): void => rmSync(latePath(store, id), { force: true });

export function readEntry(store: string, id: string): Entry {
  const stored = readJsonFile(entryPath(store, id), z.looseObject({ formatVersion: z.int() }));
  if (stored.formatVersion > CASE_FORMAT)
    throw new InputError('This case was saved by a newer Trigone. Update Trigone to open it.');
  return entrySchema.parse(stored);
}

/** The node asks for these with every slice that arrives, and a revision never changes. */
let lastUids: { folder: string; uids: ReadonlySet<string> } | undefined;

/** The SOP instance UIDs of a case's slices. A NIfTI scan has none. */
export function imageUidsOf(store: string, id: string): ReadonlySet<string> {
  const folder = revisionFolder(store, id, readEntry(store, id).revision);
  if (lastUids?.folder !== folder) {
    const { source } = readHeader(folder);
    const images = source.format === 'dicom' ? source.identity.images : [];
    lastUids = { folder, uids: new Set(images.map(({ sopInstanceUid }) => sopInstanceUid)) };
  }
  return lastUids.uids;
}

export function caseOf(name: string, input: OpenedInput): Case {
  const scan = { name, input, metal: findMetal(input.scan), fingerprint: fingerprintOf(input.scan) };
  const revision = revisionOf(scan);
  return {
    ...scan,
    revision,
    id: input.format === 'dicom' ? idOfSeries(input.identity.shared, input.identity.seriesUid) : revision,
  };
}

/** A CT that is opened from files never replaces another with its UIDs: it is then a case of its own. */
export function placed(store: string, opened: Case): Case {
  const own = hashOf(opened.id, opened.revision);
  const isTaken =
    hasCase(store, own) || (hasCase(store, opened.id) && readEntry(store, opened.id).revision !== opened.revision);
  return isTaken ? { ...opened, id: own } : opened;
}

export function writeRevision(store: string, opened: Case, packed: PackedWork): void {
  const folder = revisionFolder(store, opened.id, opened.revision);
  writeScan(folder, opened);
  writeWork(folder, packed);
}

/** The entry comes last: until it is there, nothing else counts as a case. */
export function saveCase(store: string, opened: Case, { work, blobs, events }: Save, remark = ''): void {
  const { id, revision, name, input } = opened;
  writeRevision(store, opened, { work, blobs });
  const summary = blankSummary(name, input.format === 'dicom' ? input.identity : undefined, input.scan.grid.z.length);
  const entry: Entry = {
    formatVersion: CASE_FORMAT,
    revision,
    ...summary,
    state: stateOf(work.rois),
    isExported: work.isExported,
    remark,
  };
  writePrivate([[entryPath(store, id), JSON.stringify(entry)]]);
  appendEvents(store, id, events);
}

/** Moves a case to the revision that the node has made for it, with whatever a person did to the last. */
function adopt(store: string, from: string, opened: Case): string {
  const [before, after] = [from, opened.revision].map((revision) => revisionFolder(store, opened.id, revision));
  const work = unpackWork(readWork(before));
  const isKept = hasHandwork(work);
  const next = isKept
    ? packWork(carriedOver(work, Float64Array.from(readHeader(before).axes[2]), opened.input.scan.grid.z))
    : readWork(after);
  saveCase(store, opened, { ...next, events: [eventOf('Trigone', 'Took in the late slices; nothing is approved')] });
  discard(store, before);
  return isKept ? LATE_WARNINGS.kept : LATE_WARNINGS.redrawn;
}

export function loadCase(store: string, id: string): { opened: Case; packed: PackedWork; warnings: string[] } {
  const { revision: before, remark } = readEntry(store, id);
  const arrived = isLate(store, id) ? readJsonFile(latePath(store, id), lateSchema).revision : undefined;
  const revision = arrived ?? before;
  const folder = revisionFolder(store, id, revision);
  const opened = { ...readScan(folder), id, revision };
  const warning = revision === before ? remark : adopt(store, before, opened);
  if (arrived) clearLate(store, id);
  return {
    opened,
    packed: readWork(folder),
    warnings: warning ? [warning] : [],
  };
}

/** With the slices that the node received for it, and any export that waits to be sent. */
export function deleteCase(store: string, id: string): void {
  discard(store, incomingFolder(store, id));
  discard(store, caseFolder(store, id));
}
