import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { range, toShared } from '../../app/collections';
import { forestManifestSchema } from '../../app/engines/forest/manifest';
import { allForestNames } from '../../app/engines/forest/plan';
import type { ForestModel } from '../../app/engines/forest/segment';
import type { Forest } from '../../app/engines/forest/tree';
import { InputError } from '../../app/errors';
import { ORGANS, byOrgan } from '../../app/structures/organs';
import { readJsonFile } from '../files/json-file';
import { manifestPath, readChecked, versionOf } from './model-folder';

const SHAPES_FILE = 'mean-shapes.gz';
const ALIGNMENT = 8;

export const forestFile = (name: string): string => `${name}.gz`;

/** Gzipped: each array's length in bytes as 8 bytes, then the array, padded to a multiple of 8. All little-endian. */
function packArrays(arrays: readonly ArrayBufferView[]): Uint8Array {
  const parts = arrays.flatMap(({ buffer, byteOffset, byteLength }) => [
    new Uint8Array(Uint32Array.of(byteLength, 0).buffer),
    new Uint8Array(buffer, byteOffset, byteLength),
    new Uint8Array(-byteLength & (ALIGNMENT - 1)),
  ]);
  return gzipSync(Buffer.concat(parts));
}

type ArrayType<T> = (new (buffer: ArrayBufferLike, offset: number, length: number) => T) & {
  BYTES_PER_ELEMENT: number;
};

/** Gives the packed arrays one after another, in shared memory. */
function unpacker(packed: Uint8Array): <T>(type: ArrayType<T>) => T {
  const { buffer } = toShared(new Uint8Array(gunzipSync(packed)));
  let next = 0;
  return (type) => {
    const [byteLength, start] = [new Uint32Array(buffer, next, 1)[0], next + ALIGNMENT];
    next = start + Math.ceil(byteLength / ALIGNMENT) * ALIGNMENT;
    return new type(buffer, start, byteLength / type.BYTES_PER_ELEMENT);
  };
}

export function packForest(forest: Forest): Uint8Array {
  return packArrays(forest.flatMap(({ features, nodes, leaves }) => [features, nodes, leaves]));
}

export function unpackForest(packed: Uint8Array, trees: number): Forest {
  const next = unpacker(packed);
  return range(0, trees).map(() => ({
    features: next<Int8Array>(Int8Array),
    nodes: next<Int16Array>(Int16Array),
    leaves: next<Uint8Array>(Uint8Array),
  }));
}

export function forestFiles({ forests, meanShapes }: ForestModel): Record<string, Uint8Array> {
  return {
    [SHAPES_FILE]: packArrays(ORGANS.flatMap((organ) => [meanShapes[organ].points, meanShapes[organ].triangles])),
    ...Object.fromEntries(Object.entries(forests).map(([name, forest]) => [forestFile(name), packForest(forest)])),
  };
}

/** `namesIn` chooses the forests to read. */
export function readForestFolder(folder: string, namesIn = allForestNames): { model: ForestModel; version: string } {
  const { plan, sha256, version } = readJsonFile(manifestPath(folder), forestManifestSchema);
  if (version !== versionOf(sha256, plan))
    throw new InputError(
      `${manifestPath(folder)}: it is not the one these forests were trained with. Copy the model again.`,
    );
  const read = (file: string): Uint8Array => readChecked(join(folder, file), sha256[file]);
  const forests = Object.fromEntries(
    namesIn(plan).map((name) => [name, unpackForest(read(forestFile(name)), plan.trees)]),
  );
  const next = unpacker(read(SHAPES_FILE));
  const meanShapes = byOrgan(() => ({
    points: next<Float64Array>(Float64Array),
    triangles: next<Int32Array>(Int32Array),
  }));
  return { model: { plan, forests, meanShapes }, version };
}
