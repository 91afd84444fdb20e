import { toShared } from '../../collections';
import { voxelCount, type Grid } from '../../imaging/grid';
import { CHANNELS } from './field';
import type { Scene } from './scene';

/** A block is its layer, its byte in that layer, and its centre's x, y and z in voxels from the patch's. */
export const BLOCK_LENGTH = 5;
export const LEAF = -1;

export interface Tree {
  /** Haar features (Gao 2016, Eq. 3), each a block and the block that is subtracted from it. */
  readonly features: Int8Array;
  /** Depth first: `LEAF`, or a feature and a threshold followed by the branches for values up to it and above it. */
  readonly nodes: Int16Array;
  /** For each leaf in that order, a voxel of each of the forest's fields. */
  readonly leaves: Uint8Array;
}

export type Forest = readonly Tree[];

export function sharedTree({ features, nodes, leaves }: Tree): Tree {
  return { features: toShared(features), nodes: toShared(nodes), leaves: toShared(leaves) };
}

/** Where each block lies in a scene's maps, counted from a voxel's first byte. */
export function blockOffsets(features: Int8Array, grid: Grid): Int32Array {
  return new Int32Array(features.length / BLOCK_LENGTH).map((_, block) => {
    const at = block * BLOCK_LENGTH;
    const voxels = features[at + 2] + grid.x.length * (features[at + 3] + grid.y.length * features[at + 4]);
    return CHANNELS * (features[at] * voxelCount(grid) + voxels) + features[at + 1];
  });
}

/** Four numbers a node: two offsets, the threshold, and where its two children start, or for a leaf its ~index. */
function layOut({ features, nodes }: Tree, grid: Grid, leafCount: number): Int32Array {
  const offsets = blockOffsets(features, grid);
  const flat = new Int32Array(4 * (2 * leafCount - 1));
  const pending = [0];
  for (let read = 0, free = 4, leaf = 0, at = pending.pop(); at !== undefined; at = pending.pop()) {
    const feature = nodes[read++];
    if (feature === LEAF) {
      flat[at + 3] = ~leaf++;
      continue;
    }
    flat[at] = offsets[2 * feature];
    flat[at + 1] = offsets[2 * feature + 1];
    flat[at + 2] = nodes[read++];
    flat[at + 3] = free;
    pending.push(free + 4, free);
    free += 8;
  }
  return flat;
}

const BATCH = 2048;

/** Takes a batch down one level at a time and without branching, so that the processor overlaps its loads. */
function descend(flat: Int32Array, maps: Uint8Array, voxels: Int32Array, nodeOf: Int32Array, moving: Int32Array): void {
  for (let i = 0; i < voxels.length; i++) moving[i] = i;
  nodeOf.fill(0);
  for (let count = flat[3] < 0 ? 0 : voxels.length, kept = 0; count > 0; count = kept, kept = 0) {
    for (let m = 0; m < count; m++) {
      const i = moving[m];
      const node = nodeOf[i];
      const at = voxels[i] << 2;
      const isAbove = (flat[node + 2] - maps[(at + flat[node]) | 0] + maps[(at + flat[node + 1]) | 0]) >>> 31;
      const child = (flat[node + 3] + (isAbove << 2)) | 0;
      nodeOf[i] = child;
      moving[kept] = i;
      kept += ~flat[child + 3] >>> 31;
    }
  }
}

/** Writes the mean of the trees' leaves to these voxels of the scene's fields. */
export function predict(forest: Forest, { grid, maps, fields }: Scene, voxels: Int32Array): void {
  const width = CHANNELS * fields.length;
  const [nodeOf, moving] = [new Int32Array(BATCH), new Int32Array(BATCH)];
  const sums = new Uint16Array(voxels.length * width).fill(forest.length >> 1);
  for (const tree of forest) {
    const { leaves } = tree;
    const flat = layOut(tree, grid, leaves.length / width);
    for (let first = 0; first < voxels.length; first += BATCH) {
      const batch = voxels.subarray(first, first + BATCH);
      descend(flat, maps, batch, nodeOf, moving);
      for (let i = 0, at = first * width; i < batch.length; i++) {
        for (let from = ~flat[nodeOf[i] + 3] * width, end = from + width; from < end; from++)
          sums[at++] += leaves[from];
      }
    }
  }
  fields.forEach(({ data }, field) => {
    for (let i = 0; i < voxels.length; i++) {
      for (let c = 0; c < CHANNELS; c++)
        data[CHANNELS * voxels[i] + c] = sums[i * width + CHANNELS * field + c] / forest.length;
    }
  });
}
