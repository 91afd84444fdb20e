import * as z from 'zod';
import { eventSchema, hashSchema, type WorklistRow } from '../cases/entry';
import { blobIdSchema, storedWorkSchema, type PackedWork } from '../cases/work';
import type { SeriesIdentity } from '../dicom/identity';
import type { StructureSet } from '../dicom/rtstruct-reader';
import type { AutoContours } from '../engines/auto-contour';
import type { EngineName } from '../engines/engine';
import type { Scan } from '../imaging/scan';
import type { Metal } from '../review/metal';
import { ORGANS, type Organ } from '../structures/organs';
import { STRUCTURE_ENTRIES } from '../structures/schema';
import { ACTION_IDS, type ActionId } from './actions';
import { destinationSchema, networkSchema, type FailedSend } from './network';
import { modelIdSchema, settingsSchema, type Settings } from './settings';

const numbers = z.custom<Float64Array>((value) => value instanceof Float64Array);
const structureSchema = z.object({
  ...STRUCTURE_ENTRIES,
  slices: z.map(z.int().nonnegative(), z.array(numbers).readonly()).readonly(),
});

/** Names the open case, so that a late request can never act on the next patient. */
const ofCase = { caseId: z.int() };
const actionIds = z.array(z.enum(ACTION_IDS));
const nothing = z.object({});
const [ofPath, ofStored, ofSend] = [
  z.object({ path: z.string() }),
  z.object({ id: hashSchema }),
  z.object({ caseId: hashSchema, key: hashSchema }),
];
const engineChoice = settingsSchema.pick({ engine: true, model: true });
const exported = z.object({ ...ofCase, structures: z.array(structureSchema).readonly(), keyholes: z.boolean() });

/** What the window may ask of the main process, which checks each request against this. */
export const REQUESTS = {
  choosePath: z.object({ kind: z.enum(['folder', 'file', 'structures', 'model', 'archive', 'watched']) }),
  open: z.object({ paths: z.array(z.string()).min(1), seriesUid: z.string().optional() }),
  openSample: nothing,
  openStored: ofStored,
  closeCase: nothing,
  readSlices: z.object({ ...ofCase, first: z.int().nonnegative(), count: z.int().positive() }),
  readStructures: ofPath.extend(ofCase),
  autoContour: engineChoice.extend({ ...ofCase, organs: z.array(z.enum(ORGANS)) }),
  cancel: nothing,
  save: z.object({
    ...ofCase,
    work: storedWorkSchema,
    blobs: z.map(blobIdSchema, numbers).readonly(),
    events: z.array(eventSchema),
  }),
  isLate: z.object(ofCase),
  export: exported,
  send: exported.extend({ destination: destinationSchema, by: z.string() }),
  report: z.object(ofCase),
  worklist: nothing,
  deleteCase: ofStored,
  exportApproved: ofPath,
  device: engineChoice,
  models: nothing,
  importModel: ofPath,
  removeModel: z.object({ id: modelIdSchema }),
  networkState: nothing,
  echo: networkSchema.pick({ aeTitle: true }).extend({ destination: destinationSchema }),
  retrySend: ofSend,
  dropSend: ofSend,
  readSettings: nothing,
  writeSettings: settingsSchema,
  showState: z.object({ enabled: actionIds, checked: actionIds, hasUnsavedWork: z.boolean() }),
};

export type RequestName = keyof typeof REQUESTS;
export type Request<Name extends RequestName> = z.infer<(typeof REQUESTS)[Name]>;

export interface OpenCase {
  readonly caseId: number;
  readonly name: string;
  readonly scan: Omit<Scan, 'data'>;
  /** A NIfTI file has none. */
  readonly identity?: SeriesIdentity;
  readonly metal: readonly Metal[];
  /** The saved work, where the CT is already a case. */
  readonly stored?: PackedWork;
  readonly structureSets: readonly (StructureSet & { readonly name: string })[];
  readonly warnings: readonly string[];
}

export interface SeriesChoice {
  readonly seriesUid: string;
  readonly label: string;
  readonly thumbnail?: string;
}

export interface ModelCard {
  readonly id: string;
  readonly name: string;
  readonly problem?: string;
  readonly details?: {
    readonly engine: EngineName;
    readonly version: string;
    readonly trainedOn: number;
    /** How many cases, unseen in training, the means are over. */
    readonly cases: number;
    readonly isCrossValidated: boolean;
    readonly dice: Partial<Record<Organ, number>>;
  };
}

export interface Responses {
  choosePath: string | undefined;
  open: OpenCase | { readonly choices: readonly SeriesChoice[] };
  openSample: OpenCase;
  openStored: OpenCase;
  closeCase: unknown;
  readSlices: Int16Array;
  readStructures: StructureSet;
  /** Nothing when cancelled. */
  autoContour: AutoContours | undefined;
  cancel: unknown;
  export: { readonly path: string; readonly warnings: readonly string[] } | undefined;
  send: { readonly failure?: string; readonly warnings: readonly string[] };
  report: string | undefined;
  save: unknown;
  isLate: boolean;
  worklist: readonly WorklistRow[];
  deleteCase: unknown;
  exportApproved: number;
  device: { readonly device: string; readonly isImported: boolean };
  models: readonly ModelCard[];
  importModel: unknown;
  removeModel: unknown;
  networkState: { readonly log: readonly string[]; readonly sends: readonly FailedSend[] };
  echo: unknown;
  retrySend: unknown;
  dropSend: unknown;
  readSettings: { readonly settings: Settings; readonly warnings: readonly string[]; readonly login: string };
  writeSettings: unknown;
  showState: unknown;
}

export type Reply<Name extends RequestName> = { readonly value: Responses[Name] } | { readonly error: string };

/** What the main process tells the window. */
export type Notice =
  | { readonly action: ActionId }
  | { readonly fraction: number; readonly step: string }
  | { readonly warning: string }
  | { readonly hasChanged: true };

/** `window.trigone`, as the preload script provides it. */
export interface Bridge {
  request<Name extends RequestName>(name: Name, request: Request<Name>): Promise<Reply<Name>>;
  onNotice(listener: (notice: Notice) => void): void;
  pathOf(file: File): string;
}
