import { findComponents } from '../imaging/components';
import type { Box, Volume } from '../imaging/grid';

export interface Metal {
  readonly cc: number;
  readonly box: Box;
}

/** Above the densest bone, and below the 2976 HU at which some scanners clip. */
export const METAL_HU = 2500;
/** A smaller piece is a marker, a clip or a screw. */
export const LEAST_PROSTHESIS_CC = 8;
const LEAST_CC = 0.01;
const MOST_PIECES = 200;

/** The largest pieces of metal in a scan, largest first. One stored with a narrow window shows none. */
export function findMetal(scan: Volume<Int16Array>): Metal[] {
  return findComponents(scan, METAL_HU)
    .filter(({ cc }) => cc >= LEAST_CC)
    .slice(0, MOST_PIECES)
    .map(({ cc, box }) => ({ cc, box }));
}
