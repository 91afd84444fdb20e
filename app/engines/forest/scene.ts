import { boxOf, coveringGrid, padBox, voxelCount, type Box, type Grid, type Volume } from '../../imaging/grid';
import { blockMeans } from './block-means';
import { CHANNELS, MIDDLE, type Field } from './field';
import type { ForestPlan, Level } from './plan';

export const CONTEXT_BLOCKS = [3, 5] as const;
const BLOCK_REACH = 2;

/** What one forest reads and writes at one level, in shared memory. */
export interface Scene {
  readonly level: Level;
  readonly grid: Grid;
  /** One for each of the forest's organs. */
  readonly fields: readonly Field[];
  /**
   * Layers of four bytes a voxel. The first holds the image's means over blocks of 1, 3 and 5, and `MIDDLE`, which
   * one-block features subtract. Then come each field's means over `CONTEXT_BLOCKS`.
   */
  readonly maps: Uint8Array;
}

export const marginVoxels = (level: Level): number => level.patchRadius + BLOCK_REACH;

export const contextLayer = (field: number, block: number): number => 1 + CONTEXT_BLOCKS.length * field + block;

/** `spare` is used for the maps if it is large enough: shared memory is freed too late for training to drop it. */
export function createScene(level: Level, region: Box, organs: number, spare?: ArrayBufferLike): Scene {
  const core = boxOf(coveringGrid(region, level.spacingMm));
  const grid = coveringGrid(padBox(core, (marginVoxels(level) - 0.001) * level.spacingMm), level.spacingMm);
  const layerBytes = CHANNELS * voxelCount(grid);
  const mapBytes = layerBytes * contextLayer(organs, 0);
  const fields = Array.from({ length: organs }, () => ({
    grid,
    core,
    reachMm: level.reachMm,
    data: new Uint8Array(new SharedArrayBuffer(layerBytes)),
  }));
  const buffer = spare && spare.byteLength >= mapBytes ? spare : new SharedArrayBuffer(mapBytes);
  return { level, grid, fields, maps: new Uint8Array(buffer, 0, mapBytes) };
}

function layerOf({ grid, maps }: Scene, layer: number): Int32Array {
  return new Int32Array(maps.buffer, layer * CHANNELS * voxelCount(grid), voxelCount(grid));
}

/** The scan as bytes. It is windowed before any averaging, so that a scan stored with this window looks the same. */
export function windowed({ grid, data }: Volume<Int16Array>, [low, high]: ForestPlan['window']): Volume<Uint8Array> {
  const table = new Uint8ClampedArray(2 ** 16);
  for (let hounsfield = -(2 ** 15); hounsfield < 2 ** 15; hounsfield++)
    table[hounsfield & 0xffff] = (255 * (hounsfield - low)) / (high - low);
  const bytes = new Uint8Array(new SharedArrayBuffer(data.length));
  for (let i = 0; i < data.length; i++) bytes[i] = table[data[i] & 0xffff];
  return { grid, data: bytes };
}

/** `image` lies on the scene's grid and runs from 0 to 255. */
export function setImage(scene: Scene, image: Float32Array): void {
  const words = layerOf(scene, 0);
  const [small, large] = [new Int32Array(words.length), new Int32Array(words.length)];
  for (let i = 0; i < words.length; i++) words[i] = image[i] + 0.5;
  blockMeans(words, scene.grid, 3, BLOCK_REACH, small);
  blockMeans(words, scene.grid, 5, BLOCK_REACH, large);
  for (let i = 0; i < words.length; i++) words[i] |= (small[i] << 8) | (large[i] << 16) | (MIDDLE << 24);
}

/** Makes a field, as it stands, the context that the next forest reads. Only its core changes after the first time. */
export function setContext(scene: Scene, field: number, isFirst: boolean): void {
  const border = isFirst ? BLOCK_REACH : Math.max(BLOCK_REACH, scene.level.patchRadius);
  const words = new Int32Array(scene.fields[field].data.buffer);
  CONTEXT_BLOCKS.forEach((size, block) => {
    blockMeans(words, scene.grid, size, border, layerOf(scene, contextLayer(field, block)));
  });
}
