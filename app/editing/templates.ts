import * as z from 'zod';
import { counterpartOf } from '../review/pairing';
import { uniformMargins } from '../structures/margin';
import { MAX_NAME_LENGTH, freeName } from '../structures/names';
import { ORGANS, standardStructure } from '../structures/organs';
import { colourSchema } from '../structures/schema';
import { recipeSchema } from './recipe';
import { blankRoi, dependsOn, isEmpty, roiWithId, withAdded, withRoi, type Rois } from './roi';

export const templateSchema = z.object({
  name: z.string().trim().min(1).max(MAX_NAME_LENGTH),
  structures: z
    .array(
      z.object({
        name: z.string().trim().min(1).max(MAX_NAME_LENGTH),
        type: z.string().max(16),
        colour: colourSchema,
        recipe: recipeSchema.optional(),
      }),
    )
    .max(500),
});

export type Template = z.infer<typeof templateSchema>;

export const PROSTATE_TEMPLATE: Template = {
  name: 'Prostate',
  structures: [
    ...[...ORGANS, 'External' as const]
      .map((name) => standardStructure(name, new Map(), ''))
      .map(({ name, type, colour }) => ({ name, type, colour })),
    { name: 'SeminalVes', type: 'ORGAN', colour: [236, 120, 255] },
    {
      name: 'CTV',
      type: 'CTV',
      colour: [255, 160, 200],
      recipe: { kind: 'union', sources: ['Prostate', 'SeminalVes'] },
    },
    {
      name: 'PTV',
      type: 'PTV',
      colour: [90, 140, 255],
      recipe: {
        kind: 'margin',
        sources: ['CTV'],
        direction: 'grow',
        marginsMm: { ...uniformMargins(7), posterior: 5 },
      },
    },
    { name: 'PenileBulb', type: 'ORGAN', colour: [64, 224, 208] },
    { name: 'Bowel', type: 'ORGAN', colour: [190, 235, 80] },
    { name: 'Spacer', type: 'CONTROL', colour: [240, 240, 200] },
  ],
};

/** Adds the structures that are missing, empty. Existing contours are left alone. */
export function withTemplate(rois: Rois, { structures }: Template): Rois {
  const complete = structures.reduce(
    (all, { name, type, colour }) =>
      counterpartOf(name, all) ? all : withAdded(all, [{ ...blankRoi(name, all), type, colour }]),
    rois,
  );
  return structures.reduce((all, { name, recipe }) => {
    const roi = counterpartOf(name, all);
    if (!recipe || !roi || roi.derivation || roi.isLocked || !isEmpty(roi)) return all;
    const sources = recipe.sources.map((source) => counterpartOf(source, all));
    if (sources.some((source) => !source || dependsOn(source, roi.id, all))) return all;
    return withRoi(all, {
      ...roi,
      derivation: { recipe: { ...recipe, sources: sources.map((source) => source?.id ?? '') }, inputs: [] },
    });
  }, complete);
}

export function templateFrom(name: string, rois: Rois): Template {
  return {
    name,
    structures: rois.map(({ name: roiName, type, colour, derivation }) => ({
      name: roiName,
      type,
      colour,
      recipe: derivation && {
        ...derivation.recipe,
        sources: derivation.recipe.sources.map((id) => roiWithId(rois, id)?.name ?? ''),
      },
    })),
  };
}

/** Recipes that name the entry follow it. */
export function withEntryRenamed(template: Template, row: number, wanted: string): Template {
  const old = template.structures[row].name;
  const name = freeName(
    wanted.trim() || old,
    template.structures.filter((_, i) => i !== row).map((entry) => entry.name),
  );
  const structures = template.structures.map((entry, i) => ({
    ...entry,
    name: i === row ? name : entry.name,
    recipe: entry.recipe && {
      ...entry.recipe,
      sources: entry.recipe.sources.map((source) => (source === old ? name : source)),
    },
  }));
  return { ...template, structures };
}
