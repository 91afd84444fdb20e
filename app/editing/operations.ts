import type { Grid } from '../imaging/grid';
import { difference } from '../structures/booleans';
import { largestPiece, smoothed, withoutHoles } from '../structures/clean-up';
import { interpolateBetween } from '../structures/interpolate';
import type { Outline } from '../structures/loop';
import { changedSlices, withOutlines, type Slices } from '../structures/structure';
import { follow, type Recipe } from './recipe';
import { dependsOn, edited, isTarget, roiWithId, withRoi, type Roi, type Rois } from './roi';

/** Work on whole structures. `sources` are structure ids; the overlap operation lists them by falling priority. */
export type Operation =
  | Recipe
  | { kind: 'smooth'; sources: string[]; sigmaMm: number }
  | { kind: 'reinterpolate'; sources: string[]; longestGapMm: number }
  | { kind: 'interpolate' | 'largest' | 'fill' | 'overlaps'; sources: string[] };

/** The outlines that differ from one source's. Sending only these between threads leaves the rest the same values. */
export type Patch = readonly (readonly [slice: number, outline: Outline])[];

export const isRecipe = (operation: Operation): operation is Recipe =>
  ['margin', 'union', 'subtraction', 'intersection', 'wall', 'ring'].includes(operation.kind);

export const correctedSlices = (roi: Roi): number[] =>
  [...roi.edits].filter(([, kind]) => kind === 'drawn').map(([slice]) => slice);

/** Each structure loses what those before it hold. Targets and locked structures lose nothing, and so come first. */
function withoutOverlaps(sources: Rois): Slices[] {
  const isFixed = (roi: Roi): boolean => isTarget(roi) || roi.isLocked;
  return sources.map((roi, i) => {
    const stronger = isFixed(roi) ? [] : sources.filter((other, j) => j < i || isFixed(other));
    return stronger.map(({ slices }) => slices).reduce(difference, roi.slices);
  });
}

function resultsOf(operation: Operation, sources: Rois, grid: Grid): Slices[] {
  if (isRecipe(operation))
    return [
      follow(
        operation,
        sources.map(({ slices }) => slices),
        grid,
      ),
    ];
  const { slices } = sources[0];
  switch (operation.kind) {
    case 'smooth':
      return [smoothed(slices, grid, operation.sigmaMm)];
    case 'interpolate':
      return [interpolateBetween(slices, slices.keys(), grid)];
    case 'reinterpolate':
      return [interpolateBetween(slices, correctedSlices(sources[0]), grid, operation.longestGapMm)];
    case 'largest':
      return [largestPiece(slices, grid)];
    case 'fill':
      return [withoutHoles(slices)];
    case 'overlaps':
      return withoutOverlaps(sources);
  }
}

/** The heavy half of an operation: a patch for the first source, or for each when resolving overlaps. */
export function computePatches(operation: Operation, sources: Rois, grid: Grid): Patch[] {
  return resultsOf(operation, sources, grid).map((result, i) =>
    changedSlices(sources[i].slices, result).map((slice) => [slice, result.get(slice) ?? []]),
  );
}

export function sourcesOf(operation: Operation, rois: Rois): Rois {
  return operation.sources.flatMap((id) => roiWithId(rois, id) ?? []);
}

/** The structures with an operation's patches applied. A recipe's result goes to `target`, which remembers it. */
export function withPatches(rois: Rois, operation: Operation, patches: readonly Patch[], target: Roi): Rois {
  const sources = sourcesOf(operation, rois);
  const results = patches.map((patch, i) => withOutlines(sources[i].slices, patch));
  if (!isRecipe(operation))
    return results.reduce((all, slices, i) => withRoi(all, edited(sources[i], slices, 'computed')), rois);
  // A structure made from itself cannot be made again, so that is an edit and not a recipe.
  if (sources.some((source) => dependsOn(source, target.id, rois)))
    return withRoi(rois, edited(target, results[0], 'computed'));
  const derivation = { recipe: operation, inputs: sources.map(({ slices }) => slices) };
  return withRoi(rois, { ...target, slices: results[0], edits: new Map(), generation: 'SEMIAUTOMATIC', derivation });
}
