import * as z from 'zod';
import type { SeriesIdentity } from '../dicom/identity';
import type { StructureSet } from '../dicom/rtstruct-reader';
import { colourSchema } from '../editing/templates';
import type { AutoContours } from '../engines/auto-contour';
import { ENGINES } from '../engines/engine';
import type { Scan } from '../imaging/scan';
import { GENERATIONS, MARK_KINDS } from '../structures/structure';
import { ACTION_IDS, type ActionId } from './actions';
import { settingsSchema, type Settings } from './settings';

const structureSchema = z.object({
  name: z.string(),
  colour: colourSchema,
  type: z.string(),
  generation: z.enum(GENERATIONS),
  generatedBy: z.string(),
  codes: z
    .array(
      z.object({ value: z.string(), scheme: z.string(), schemeVersion: z.string().optional(), meaning: z.string() }),
    )
    .readonly(),
  slices: z
    .map(z.int().nonnegative(), z.array(z.custom<Float64Array>((loop) => loop instanceof Float64Array)).readonly())
    .readonly(),
  marks: z
    .array(
      z.object({
        kind: z.enum(MARK_KINDS),
        points: z.array(z.tuple([z.number(), z.number(), z.number()]).readonly()).readonly(),
      }),
    )
    .readonly(),
});

/** Names the open case, so that a late request can never act on the next patient. */
const ofCase = { caseId: z.int() };
const actionIds = z.array(z.enum(ACTION_IDS));

/** What the window may ask of the main process, which checks each request against this. */
export const REQUESTS = {
  choosePath: z.object({ kind: z.enum(['folder', 'file', 'structures']) }),
  open: z.object({ paths: z.array(z.string()).min(1), seriesUid: z.string().optional() }),
  openSample: z.object({}),
  readSlices: z.object({ ...ofCase, first: z.int().nonnegative(), count: z.int().positive() }),
  readStructures: z.object({ ...ofCase, path: z.string() }),
  autoContour: z.object({ ...ofCase, engine: z.enum(ENGINES) }),
  cancel: z.object({}),
  export: z.object({ ...ofCase, structures: z.array(structureSchema).readonly(), keyholes: z.boolean() }),
  device: z.object({ engine: z.enum(ENGINES) }),
  readSettings: z.object({}),
  writeSettings: settingsSchema,
  showState: z.object({ enabled: actionIds, checked: actionIds, hasUnexportedWork: z.boolean() }),
};

export type RequestName = keyof typeof REQUESTS;
export type Request<Name extends RequestName> = z.infer<(typeof REQUESTS)[Name]>;

export interface OpenCase {
  readonly caseId: number;
  readonly name: string;
  readonly scan: Omit<Scan, 'data'>;
  /** A NIfTI file has none. */
  readonly identity?: SeriesIdentity;
  readonly structureSets: readonly (StructureSet & { readonly name: string })[];
  readonly warnings: readonly string[];
}

export interface SeriesChoice {
  readonly seriesUid: string;
  readonly label: string;
}

export interface Responses {
  choosePath: string | undefined;
  open: OpenCase | { readonly choices: readonly SeriesChoice[] };
  openSample: OpenCase;
  readSlices: Int16Array;
  readStructures: StructureSet;
  /** Nothing when cancelled. */
  autoContour: AutoContours | undefined;
  cancel: unknown;
  export: { readonly path: string; readonly warnings: readonly string[] } | undefined;
  device: string;
  readSettings: { readonly settings: Settings; readonly warnings: readonly string[] };
  writeSettings: unknown;
  showState: unknown;
}

export type Reply<Name extends RequestName> = { readonly value: Responses[Name] } | { readonly error: string };

/** What the main process tells the window. */
export type Notice = { readonly action: ActionId } | { readonly fraction: number; readonly step: string };

/** `window.trigone`, as the preload script provides it. */
export interface Bridge {
  request<Name extends RequestName>(name: Name, request: Request<Name>): Promise<Reply<Name>>;
  onNotice(listener: (notice: Notice) => void): void;
  pathOf(file: File): string;
}
