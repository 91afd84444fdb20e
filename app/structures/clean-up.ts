import { groupBy, maxBy, sum } from '../collections';
import { gaussianBlur } from '../imaging/filters';
import { cellWidth, padBox, planeOf, planeSize, type Grid } from '../imaging/grid';
import { areaMm2, doOverlap, normalised, piecesOf, unlessSame } from './clipping';
import { depthField, fieldPlane, outlineOfField } from './distance-field';
import type { Outline } from './loop';
import { boxOfSlices, mapOutlines, withOutlines, type Slices } from './structure';
import { outermost } from './tidy';

export function withoutHoles(slices: Slices): Slices {
  return mapOutlines(slices, (outline) => unlessSame(outline, outermost(normalised(outline))));
}

interface Piece {
  readonly slice: number;
  readonly outline: Outline;
}

/** Pieces on neighbouring slices are connected where they overlap. */
export function largestPiece(slices: Slices, grid: Grid): Slices {
  const pieces = [...slices].flatMap(([slice, outline]) =>
    piecesOf(outline).map((piece): Piece => ({ slice, outline: piece })),
  );
  const onSlice = groupBy(pieces, (piece) => piece.slice);
  const unvisited = new Set(pieces);
  const bodies: Piece[][] = [];
  for (const seed of unvisited) {
    unvisited.delete(seed);
    const body = [seed];
    for (const { slice, outline } of body) {
      for (const other of [slice - 1, slice + 1].flatMap((next) => onSlice.get(next) ?? [])) {
        if (unvisited.has(other) && doOverlap(outline, other.outline) && unvisited.delete(other)) body.push(other);
      }
    }
    bodies.push(body);
  }
  const largest = new Set(
    maxBy(bodies, (body) => sum(body.map(({ slice, outline }) => areaMm2(outline) * cellWidth(grid.z, slice)))),
  );
  return mapOutlines(slices, (outline, slice) => {
    const kept = (onSlice.get(slice) ?? []).filter((piece) => largest.has(piece));
    return unlessSame(
      outline,
      kept.flatMap((piece) => piece.outline),
    );
  });
}

/** Smooths within and across the slices that have outlines. */
export function smoothed(slices: Slices, scanGrid: Grid, sigmaMm: number): Slices {
  const box = boxOfSlices(slices, scanGrid);
  if (!box) return slices;
  const plane = fieldPlane(padBox(box, 2 * sigmaMm));
  const grid = { ...plane, z: Float64Array.from(slices.keys(), (slice) => scanGrid.z[slice]) };
  const depths = { grid, data: new Float32Array(planeSize(plane) * slices.size) };
  [...slices.values()].forEach((outline, k) => {
    planeOf(depths, k).set(depthField(outline, plane, 3 * sigmaMm + 3));
  });
  // Blurring shrinks a convex shape. Adding back what a second blur takes away restores its size.
  const once = gaussianBlur(depths, [sigmaMm, sigmaMm, sigmaMm]);
  const twice = gaussianBlur(once, [sigmaMm, sigmaMm, sigmaMm]);
  const result = { grid, data: once.data.map((depth, i) => 2 * depth - twice.data[i]) };
  return withOutlines(
    slices,
    [...slices.keys()].map((slice, k) => [slice, outlineOfField(planeOf(result, k), plane)]),
  );
}
