import * as z from 'zod';
import type { SeriesIdentity } from '../dicom/identity';
import type { Structure } from '../structures/structure';

export const CASE_FORMAT = 1;

/** A case's id and a revision's are hashes, so no path is ever made from what a file or a caller says. */
export const hashSchema = z.string().regex(/^[0-9a-f]{24}$/);

export const STATE_NAMES = {
  receiving: 'Receiving',
  incomplete: 'Incomplete',
  late: 'New slices arrived',
  blank: 'No contours',
  unreviewed: 'Ready for review',
  edited: 'In review',
  approved: 'Approved',
  unreadable: 'Unreadable',
} as const;

export type CaseState = keyof typeof STATE_NAMES;

/** One line of the worklist. */
export const summarySchema = z.object({
  patientName: z.string(),
  patientId: z.string(),
  studyDate: z.string(),
  description: z.string(),
  slices: z.int(),
  state: z.enum(Object.keys(STATE_NAMES) as CaseState[]),
  isExported: z.boolean(),
  /** Why it cannot be opened, or what to look out for. */
  remark: z.string(),
  updatedAt: z.iso.datetime(),
});

/** `entry.json`. */
export const entrySchema = summarySchema.extend({ formatVersion: z.literal(CASE_FORMAT), revision: hashSchema });

/** One line of `audit.jsonl`. */
export const eventSchema = z.object({ at: z.iso.datetime(), by: z.string(), what: z.string() });

export type Summary = z.infer<typeof summarySchema>;
export type Entry = z.infer<typeof entrySchema>;
export type AuditEvent = z.infer<typeof eventSchema>;
export type WorklistRow = Summary & { readonly id: string; readonly canOpen: boolean };

export function stateOf(structures: readonly Pick<Structure, 'review'>[]): CaseState {
  if (structures.length === 0) return 'blank';
  if (structures.every(({ review }) => review?.status === 'approved')) return 'approved';
  return structures.some(({ review }) => review) ? 'edited' : 'unreviewed';
}

/** A NIfTI file has no identity, and goes by its name. */
export function blankSummary(
  name: string,
  identity: Omit<SeriesIdentity, 'images'> | undefined,
  slices: number,
): Summary {
  return {
    patientName: identity?.shared.PatientName ?? name.replace(/^.*[\\/]/, ''),
    patientId: identity?.shared.PatientID ?? '',
    studyDate: identity?.shared.StudyDate ?? '',
    description: identity?.description ?? name,
    slices,
    state: 'blank',
    isExported: false,
    remark: '',
    updatedAt: new Date().toISOString(),
  };
}
