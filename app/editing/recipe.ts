import * as z from 'zod';
import { groupBy, maxBy } from '../collections';
import type { Grid } from '../imaging/grid';
import { difference, intersection, union } from '../structures/booleans';
import { MAX_MARGIN_MM, SIDES, uniformMargins, withMargin, type MarginsMm } from '../structures/margin';
import type { Slices } from '../structures/structure';

const mm = z.number().min(0).max(MAX_MARGIN_MM);
const one = z.array(z.string()).length(1);

/** How a structure derives from others. Sources are structure ids in a case, and names in a template. */
export const recipeSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('margin'),
    sources: one,
    direction: z.enum(['grow', 'shrink']),
    marginsMm: z.record(z.enum(SIDES), mm),
  }),
  z.object({ kind: z.enum(['union', 'subtraction', 'intersection']), sources: z.array(z.string()).min(1) }),
  z.object({ kind: z.literal('wall'), sources: one, thicknessMm: mm }),
  z.object({ kind: z.literal('ring'), sources: one, gapMm: mm, thicknessMm: mm }),
]);

export type Recipe = z.infer<typeof recipeSchema>;

export function follow(recipe: Recipe, sources: readonly Slices[], grid: Grid): Slices {
  const [first] = sources;
  const grown = (marginMm: number): Slices => withMargin(first, grid, uniformMargins(marginMm), 'grow');
  switch (recipe.kind) {
    case 'margin':
      return withMargin(first, grid, recipe.marginsMm, recipe.direction);
    case 'union':
      return sources.reduce(union);
    case 'subtraction':
      return sources.reduce(difference);
    case 'intersection':
      return sources.reduce(intersection);
    case 'wall':
      return difference(first, withMargin(first, grid, uniformMargins(recipe.thicknessMm), 'shrink'));
    case 'ring':
      return difference(grown(recipe.gapMm + recipe.thicknessMm), grown(recipe.gapMm));
  }
}

function describeMargins(margins: MarginsMm): string {
  const groups = groupBy(SIDES, (side) => margins[side]);
  const usual = maxBy(groups, ([, sides]) => sides.length)?.[0] ?? 0;
  const exceptions = SIDES.filter((side) => margins[side] !== usual).map((side) => `, ${margins[side]} mm ${side}`);
  return `${usual} mm${exceptions.join('')}`;
}

/** As a formula, such as "CTV + 7 mm, 5 mm posterior". */
export function describeRecipe(recipe: Recipe, nameOf: (source: string) => string): string {
  const names = recipe.sources.map(nameOf);
  switch (recipe.kind) {
    case 'margin':
      return `${names[0]} ${recipe.direction === 'grow' ? '+' : '−'} ${describeMargins(recipe.marginsMm)}`;
    case 'wall':
      return `${recipe.thicknessMm} mm wall of ${names[0]}`;
    case 'ring':
      return `${recipe.thicknessMm} mm ring, ${recipe.gapMm} mm from ${names[0]}`;
    default:
      return names.join({ union: ' ∪ ', subtraction: ' − ', intersection: ' ∩ ' }[recipe.kind]);
  }
}
