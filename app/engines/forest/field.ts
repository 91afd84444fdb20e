import { clamp } from '../../collections';
import { findComponents, type Component } from '../../imaging/components';
import { axesOf, cellWidth, voxelCount, type Box, type Grid, type Volume } from '../../imaging/grid';
import { resample } from '../../imaging/resample';

/** Bytes a voxel: the displacement's x, y and z about `MIDDLE`, then the likelihood from 0 to 255. */
export const CHANNELS = 4;
export const LIKELIHOOD = 3;
export const MIDDLE = 128;
const FULL_SCALE = 127;
const PEAK_MM3 = 4000;
const USUAL_PEAK = 0.85;

/** One organ's displacement to its nearest boundary, and its likelihood. */
export interface Field {
  readonly grid: Grid;
  /** The part that was predicted. The rest is margin for the patches. */
  readonly core: Box;
  /** Longer displacements are shortened to this. */
  readonly reachMm: number;
  readonly data: Uint8Array;
}

export const mmPerCode = ({ reachMm }: Pick<Field, 'reachMm'>): number => reachMm / FULL_SCALE;

/** Writes a displacement that is given in codes. */
export function encodeDisplacement(data: Uint8Array, at: number, x: number, y: number, z: number): void {
  const squared = x * x + y * y + z * z;
  const share = squared > FULL_SCALE ** 2 ? FULL_SCALE / Math.sqrt(squared) : 1;
  data[at] = MIDDLE + 0.5 + share * x;
  data[at + 1] = MIDDLE + 0.5 + share * y;
  data[at + 2] = MIDDLE + 0.5 + share * z;
}

export function channelOf({ grid, data }: Field, channel: number): Volume<Uint8Array> {
  const values = new Uint8Array(voxelCount(grid));
  for (let i = 0; i < values.length; i++) values[i] = data[CHANNELS * i + channel];
  return { grid, data: values };
}

/** The pieces in which the likelihood is above `level`, largest first. */
export const likelyPieces = (field: Field, level = 0.5): Component[] =>
  findComponents(channelOf(field, LIKELIHOOD), 255 * level);

/**
 * From 0 to 1: how sure the forest is of the organ's likeliest few millilitres, against how sure it usually is.
 * On a patient unlike its own it doubts the whole organ, so likelihoods are judged relative to this.
 */
export function confidenceOf({ grid, data }: Field): number {
  const counts = new Int32Array(256);
  for (let at = LIKELIHOOD; at < data.length; at += CHANNELS) counts[data[at]]++;
  let [likelihood, voxels] = [255, counts[255]];
  while (likelihood > 1 && voxels * cellWidth(grid.x) ** 3 < PEAK_MM3) voxels += counts[--likelihood];
  return Math.min(likelihood / 255 / USUAL_PEAK, 1);
}

/** Fills a field from the level before, or with no displacement and no likelihood. */
export function inherit(field: Field, coarser: Field | undefined): void {
  const { grid, data } = field;
  if (!coarser) {
    new Uint32Array(data.buffer, data.byteOffset, voxelCount(grid)).fill(MIDDLE * 0x010101);
    return;
  }
  const [x, y, z, likelihood] = [0, 1, 2, LIKELIHOOD].map((c) => resample(channelOf(coarser, c), grid).data);
  const ratio = coarser.reachMm / field.reachMm;
  for (let i = 0; i < x.length; i++) {
    encodeDisplacement(data, CHANNELS * i, ratio * (x[i] - MIDDLE), ratio * (y[i] - MIDDLE), ratio * (z[i] - MIDDLE));
    data[CHANNELS * i + LIKELIHOOD] = likelihood[i] + 0.5;
  }
}

/** Replaces a field's displacements with the exact ones to a surface, given each voxel's depth below it. */
export function pointAtSurface(field: Field, depths: Float32Array): void {
  const [columns, rows, slices] = axesOf(field.grid).map(({ length }) => length);
  const [plane, perMm] = [columns * rows, 1 / mmPerCode(field)];
  const perVoxel = cellWidth(field.grid.x) * perMm;
  for (let k = 0, at = 0; k < slices; k++) {
    for (let j = 0; j < rows; j++) {
      for (let i = 0; i < columns; i++, at += CHANNELS) {
        // A voxel on a face has no slope across it, and goes by its neighbour within.
        const x = clamp(i, 1, columns - 2);
        const y = clamp(j, 1, rows - 2);
        const z = clamp(k, 1, slices - 2);
        const voxel = z * plane + y * columns + x;
        const dx = depths[voxel + 1] - depths[voxel - 1];
        const dy = depths[voxel + columns] - depths[voxel - columns];
        const dz = depths[voxel + plane] - depths[voxel - plane];
        const along = (perMm * depths[voxel]) / (Math.sqrt(dx * dx + dy * dy + dz * dz) || 1);
        encodeDisplacement(
          field.data,
          at,
          perVoxel * (x - i) - along * dx,
          perVoxel * (y - j) - along * dy,
          perVoxel * (z - k) - along * dz,
        );
      }
    }
  }
}
