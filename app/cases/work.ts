import * as z from 'zod';
import { recipeSchema } from '../editing/recipe';
import type { Rois } from '../editing/roi';
import { STRUCTURE_ENTRIES } from '../structures/schema';
import type { Slices, Structure } from '../structures/structure';
import { decodeDoubt, decodeSlices, encodeDoubt, encodeSlices } from './blobs';

/** All that the user has made of a case. */
export interface Work {
  readonly rois: Rois;
  readonly reference?: { readonly name: string; readonly structures: readonly Structure[] };
  /** The slices that have been looked at since the last auto-contouring. */
  readonly seen: ReadonlySet<number>;
  /** These very structures have been exported or sent. */
  readonly isExported: boolean;
}

export const NO_WORK: Work = { rois: [], seen: new Set(), isExported: false };

export const blobIdSchema = z.uuid();
const structureSchema = z.object({ ...STRUCTURE_ENTRIES, slices: blobIdSchema });

/** `work.json`. Contours are named by blob, so that an edit writes only those of the structure that it changed. */
export const storedWorkSchema = z.object({
  rois: z.array(
    structureSchema.extend({
      id: z.string(),
      isLocked: z.boolean(),
      edits: z.array(z.tuple([z.int(), z.enum(['drawn', 'computed'])])),
      derivation: z.object({ recipe: recipeSchema, inputs: z.array(blobIdSchema) }).optional(),
      automatic: blobIdSchema.optional(),
      doubt: blobIdSchema.optional(),
    }),
  ),
  reference: z.object({ name: z.string(), structures: z.array(structureSchema) }).optional(),
  seen: z.array(z.int()),
  isExported: z.boolean(),
});

export type StoredWork = z.infer<typeof storedWorkSchema>;
export type Blobs = ReadonlyMap<string, Float64Array>;

export interface PackedWork {
  readonly work: StoredWork;
  readonly blobs: Blobs;
}

/** Values are immutable, so each keeps one id. That also keeps a derived structure's inputs the same values as its sources. */
const ids = new WeakMap<object, string>();

export function blobIdsIn({ rois, reference }: StoredWork): Set<string> {
  const ofRois = rois.flatMap(({ slices, derivation, automatic, doubt }) => [
    slices,
    ...(derivation?.inputs ?? []),
    automatic ?? [],
    doubt ?? [],
  ]);
  return new Set([...ofRois.flat(), ...(reference?.structures.map(({ slices }) => slices) ?? [])]);
}

/** Leaves out the blobs that are already `stored`. */
export function packWork(
  { rois, reference, seen, isExported }: Work,
  stored: ReadonlySet<string> = new Set(),
): PackedWork {
  const blobs = new Map<string, Float64Array>();
  function idOf<T extends object>(value: T, encode: (value: T) => Float64Array): string {
    const id = ids.get(value) ?? crypto.randomUUID();
    ids.set(value, id);
    if (!stored.has(id) && !blobs.has(id)) blobs.set(id, encode(value));
    return id;
  }
  const contours = (slices: Slices): string => idOf(slices, encodeSlices);
  const work = {
    rois: rois.map(({ slices, edits, derivation, automatic, doubt, ...rest }) => ({
      ...rest,
      slices: contours(slices),
      edits: [...edits].map(([slice, kind]): [number, typeof kind] => [slice, kind]),
      derivation: derivation && { recipe: derivation.recipe, inputs: derivation.inputs.map(contours) },
      automatic: automatic && contours(automatic),
      doubt: doubt && idOf(doubt, encodeDoubt),
    })),
    reference: reference && {
      ...reference,
      structures: reference.structures.map((each) => ({ ...each, slices: contours(each.slices) })),
    },
    seen: [...seen],
    isExported,
  };
  return { work, blobs };
}

export function unpackWork({ work: { rois, reference, seen, isExported }, blobs }: PackedWork): Work {
  function reader<T extends object>(decode: (blob: Float64Array) => T): (id: string) => T {
    const values = new Map<string, T>();
    return (id) => {
      const blob = blobs.get(id);
      if (!blob) throw new Error('some of its contours are missing');
      const value = values.get(id) ?? decode(blob);
      values.set(id, value);
      ids.set(value, id);
      return value;
    };
  }
  const [contours, doubts] = [reader(decodeSlices), reader(decodeDoubt)];
  return {
    rois: rois.map(({ slices, edits, derivation, automatic, doubt, ...rest }) => ({
      ...rest,
      slices: contours(slices),
      edits: new Map(edits),
      derivation: derivation && { recipe: derivation.recipe, inputs: derivation.inputs.map(contours) },
      automatic: automatic === undefined ? undefined : contours(automatic),
      doubt: doubt === undefined ? undefined : doubts(doubt),
    })),
    reference: reference && {
      ...reference,
      structures: reference.structures.map((each) => ({ ...each, slices: contours(each.slices) })),
    },
    seen: new Set(seen),
    isExported,
  };
}
