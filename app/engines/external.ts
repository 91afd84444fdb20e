import { findComponents, type Component } from '../imaging/components';
import { cellWidth, evenAxis, planeOf, voxelCount, type Axis, type Grid, type Volume } from '../imaging/grid';
import { resample } from '../imaging/resample';
import type { Scan } from '../imaging/scan';
import type { Slices } from '../structures/structure';
import { solidOutline } from '../structures/tidy';
import { traceVolume } from '../structures/trace';

const PIXEL_MM = 2;
/** Half way between air and fat. */
const SKIN_HU = -450;
/** Anything thinner than twice this, as the shells of a couch are, is not the patient. */
const OPENING_PIXELS = 2;
/** A piece that is apart from the trunk counts from this share of its volume: a leg does, a hand or a rail does not. */
const PIECE_SHARE = 0.15;

function coarser(axis: Axis): Axis {
  const spacingMm = Math.max(PIXEL_MM, cellWidth(axis));
  const startMm = axis[0] + (spacingMm - cellWidth(axis)) / 2;
  return evenAxis(startMm, spacingMm, Math.max(1, Math.floor((axis[axis.length - 1] - startMm) / spacingMm) + 1));
}

/** In a scan stored with a narrow window, air is as dense as the window's floor. */
function skinLevel(plane: Float32Array): number {
  return Math.max(SKIN_HU, plane.reduce((least, value) => Math.min(least, value)) + 20);
}

/** Marks the pixels at the centre of a square that lies wholly above the level. */
function erode(plane: Float32Array, columns: number, level: number, out: Uint8Array): void {
  const side = 2 * OPENING_PIXELS + 1;
  const rowsFilled = new Int32Array(columns);
  for (let row = 0; row < plane.length; row += columns) {
    for (let i = 0, run = 0; i < columns; i++) {
      run = plane[row + i] > level ? run + 1 : 0;
      rowsFilled[i] = run >= side ? rowsFilled[i] + 1 : 0;
      if (rowsFilled[i] >= side) out[row + i - OPENING_PIXELS * (columns + 1)] = 1;
    }
  }
}

/** Undoes the erosion, with a pixel to spare so that the skin's own edge is traced. */
function dilate(pieces: readonly Component[], grid: Grid): Volume<Uint8Array> {
  const [columns, rows, reach] = [grid.x.length, grid.y.length, OPENING_PIXELS + 1];
  const data = new Uint8Array(voxelCount(grid));
  for (const { row, start, end } of pieces.flatMap((piece) => piece.runs)) {
    const j = row % rows;
    for (let other = row - Math.min(j, reach); other <= row + Math.min(rows - 1 - j, reach); other++) {
      data.fill(1, other * columns + Math.max(start - reach, 0), other * columns + Math.min(end + reach, columns));
    }
  }
  return { grid, data };
}

function clearBeyond(kept: Uint8Array, data: Float32Array, level: number): void {
  for (let i = 0; i < data.length; i++) if (data[i] > level && !kept[i]) data[i] = -1000;
}

/** The patient's skin, without the couch, on the slices of `drawnOn`. */
export function bodyOutline(scan: Scan, drawnOn = scan.grid): Slices {
  const grid = { x: coarser(scan.grid.x), y: coarser(scan.grid.y), z: scan.grid.z };
  const image = resample(scan, grid);
  const level = skinLevel(planeOf(image, grid.z.length >> 1));
  const cores = { grid, data: new Uint8Array(voxelCount(grid)) };
  grid.z.forEach((_, k) => {
    erode(planeOf(image, k), grid.x.length, level, planeOf(cores, k));
  });
  const pieces = findComponents(cores, 0);
  const body = dilate(
    pieces.filter((piece) => piece.cc >= PIECE_SHARE * pieces[0].cc),
    grid,
  );
  clearBeyond(body.data, image.data, level);
  return traceVolume(image, level, drawnOn, solidOutline);
}
