import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ACTIONS } from '../../app/contract/actions';
import { settingsSchema } from '../../app/contract/settings';
import { record, redo, startHistory, undo } from '../../app/editing/history';
import { conflictsWith, withAutomatic } from '../../app/editing/merge-auto';
import { computePatches, sourcesOf, withPatches } from '../../app/editing/operations';
import { describeRecipe } from '../../app/editing/recipe';
import { edited, isStale, namesOf, renamed, toRoi, withRoi } from '../../app/editing/roi';
import { PROSTATE_TEMPLATE, templateFrom, withEntryRenamed, withTemplate } from '../../app/editing/templates';
import { difference, intersection, union } from '../../app/structures/booleans';
import { standardNameOf, standardStructure } from '../../app/structures/organs';
import { adviceOn } from '../../app/structures/tg263';
import { volumeCc } from '../../app/structures/volume';
import { anySlices, evenGrid, sphere, structure } from '../support/shapes';

const grid = evenGrid();
const named = (rois, name) => rois.find((roi) => roi.name === name);
const perform = (rois, operation, target) =>
  withPatches(rois, operation, computePatches(operation, sourcesOf(operation, rois), grid), target);
const derive = (rois, name) => perform(rois, named(rois, name).derivation.recipe, named(rois, name));
const automatic = (name, radius) => standardStructure(name, sphere(grid, radius), 'Trigone test');

describe('history', () => {
  it('restores every earlier state exactly, point for point, and redoes it', () => {
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.constantFrom(union, difference, intersection), anySlices), { maxLength: 6 }),
        (edits) => {
          let history = startHistory(toRoi(structure('A', new Map())));
          const copies = [structuredClone(history.present)];
          for (const [edit, other] of edits) {
            history = record(history, edited(history.present, edit(history.present.slices, other), 'drawn'), 'edit');
            copies[history.done.length] = structuredClone(history.present);
          }
          for (const copy of copies.toReversed().slice(1)) expect((history = undo(history)).present).toEqual(copy);
          for (const copy of copies.slice(1)) expect((history = redo(history)).present).toEqual(copy);
        },
      ),
    );
  });

  it('holds 500 steps, and forgets redo after a new one', () => {
    let history = startHistory(0);
    for (let i = 1; i <= 600; i++) history = record(history, i, '');
    for (let i = 0; i < 600; i++) history = undo(history);
    expect(history.present).toBe(100);
    expect(redo(record(history, -1, '')).present).toBe(-1);
  });
});

describe('derived structures', () => {
  const start = derive(derive(withTemplate([toRoi(automatic('Prostate', 20))], PROSTATE_TEMPLATE), 'CTV'), 'PTV');
  const staleIn = (rois) => namesOf(rois.filter((roi) => isStale(roi, rois)));

  it('go stale, down the chain, when a source changes or goes', () => {
    expect(staleIn(start)).toEqual([]);
    const changed = withRoi(start, edited(named(start, 'Prostate'), sphere(grid, 22), 'drawn'));
    expect(staleIn(changed)).toEqual(['CTV', 'PTV']);
    expect(staleIn(derive(changed, 'CTV'))).toEqual(['PTV']);
    expect(staleIn(start.filter(({ name }) => name !== 'SeminalVes'))).toEqual(['CTV', 'PTV']);
  });

  it('cannot depend on themselves', () => {
    const rois = perform(start, { kind: 'union', sources: [named(start, 'PTV').id] }, named(start, 'Prostate'));
    expect(named(rois, 'Prostate').derivation).toBeUndefined();
    expect(staleIn(rois)).toEqual(['CTV', 'PTV']);
  });

  it('keep their recipes through a template, and through a renaming in it', () => {
    const template = withEntryRenamed(templateFrom('Mine', start), start.indexOf(named(start, 'CTV')), 'CTV_High');
    expect(describeRecipe(named(template.structures, 'PTV').recipe, String)).toBe('CTV_High + 7 mm, 5 mm posterior');
  });
});

it('resolving overlaps follows the priority, and never trims a target', () => {
  const [a, b, target] = [
    ['A', -10],
    ['B', 10],
    ['Boost', 0],
  ].map(([name, x]) =>
    toRoi(structure(name, sphere(grid, name === 'Boost' ? 8 : 20, [x, 0, 0]), name === 'Boost' ? { type: 'PTV' } : {})),
  );
  const result = perform([a, b, target], { kind: 'overlaps', sources: [b.id, a.id, target.id] }, b);
  expect(result[2]).toBe(target);
  expect(volumeCc(result[1].slices, grid)).toBeCloseTo(volumeCc(b.slices, grid) - volumeCc(target.slices, grid), 2);
  expect(volumeCc(intersection(result[0].slices, b.slices), grid)).toBeLessThan(0.001);
});

describe('new automatic contours', () => {
  const mine = edited(toRoi(automatic('Prostate', 20)), sphere(grid, 21), 'drawn');
  const imported = toRoi(structure('Retto', sphere(grid, 9)));
  const locked = { ...toRoi(automatic('Femur_Head_L', 9)), isLocked: true };
  const rois = [mine, toRoi(automatic('Bladder', 20)), imported, locked];
  const fresh = ['Prostate', 'Bladder', 'Rectum', 'Femur_Head_L'].map((name) => automatic(name, 15));
  const replaced = (answer) => withAutomatic(rois, fresh, answer).map((roi, i) => roi.slices === fresh[i]?.slices);

  it('conflict with edited, imported and locked structures', () =>
    expect(conflictsWith(rois, fresh)).toEqual([mine, imported, locked]));
  it('replace only their own untouched ones unasked', () =>
    expect(replaced('keep')).toEqual([false, true, false, false]));
  it('never replace a locked one', () => expect(replaced('replace')).toEqual([true, true, true, false]));
  it('can go beside them', () =>
    expect(namesOf(withAutomatic(rois, fresh, 'beside')).slice(4)).toEqual([
      'Prostate^AI',
      'Rectum^AI',
      'Femur_Head_L^AI',
    ]));
});

describe('names', () => {
  it.each([
    ['Lt fem head', 'Femur_Head_L'],
    ['R head fem', 'Femur_Head_R'],
    ['FemoralHead (Left)', 'Femur_Head_L'],
    ['Rfemur', 'Femur_Head_R'],
    ['OAR_bladder', 'Bladder'],
    ['Bladder_DL', undefined],
    ['Femur', undefined],
  ])('%s stands for %s', (name, standard) => expect(standardNameOf(name)).toBe(standard));

  it('are checked against TG-263', () => {
    for (const name of ['PTV_7800', 'CTVn1', 'Rectum_PRV03', 'Bladder^full', 'zRing'])
      expect(adviceOn(name)).toBeUndefined();
    expect(adviceOn('penile bulb').suggestion).toBe('PenileBulb');
    expect(adviceOn('SeminalVes_Prox^old').problem).toMatch(/16/);
  });

  it('take the code of the organ that they now mean', () => {
    expect(renamed(toRoi(automatic('Femur_Head_L', 9)), 'Femur_Head_R').codes[0].value).toBe('32842');
  });
});

it('no key has two actions', () => {
  const keys = Object.values(ACTIONS).flatMap((action) => action.keys ?? []);
  expect(new Set(keys).size).toBe(keys.length);
});

it('settings survive their file, and missing entries take defaults', () => {
  const settings = settingsSchema.parse({ fills: true });
  expect(settingsSchema.parse(JSON.parse(JSON.stringify(settings)))).toEqual(settings);
  expect(settings.templates).toEqual([PROSTATE_TEMPLATE]);
});
