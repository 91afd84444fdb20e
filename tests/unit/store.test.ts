import { appendFileSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { decodeSlices, encodeSlices } from '../../app/cases/blobs';
import { NO_WORK, blobIdsIn, packWork, unpackWork } from '../../app/cases/work';
import { automaticRois } from '../../app/editing/merge-auto';
import { edited, isStale, toRoi } from '../../app/editing/roi';
import { evenAxis } from '../../app/imaging/grid';
import { withApproved, withEditsSigned } from '../../app/review/approval';
import { appendEvents, eventOf, readEvents } from '../../main/store/audit';
import { caseOf, deleteCase, loadCase, markLate, placed, saveCase, writeRevision } from '../../main/store/cases';
import { reportOf } from '../../main/store/report';
import { readWorklist } from '../../main/store/worklist';
import { phantom } from '../support/phantom';
import { sphere, structure } from '../support/shapes';

const grid = { x: evenAxis(-30, 2, 31), y: evenAxis(-30, 2, 31), z: evenAxis(-30, 3, 21) };
const series = phantom(grid, (x, y, z) => x + y + z, { PatientName: '<b>Ö^"x"' });
const caseFrom = (ct) => caseOf('folder', { format: 'dicom', warnings: [], ...ct });
const opened = caseFrom(series);
const signature = { by: 'Ada', at: '2027-01-04T10:00:00.000Z' };

const doubts = { Prostate: new Map([[10, { areaMm2: 40, spots: Float32Array.of(1, 2, 3.5) }]]) };
const [automatic] = automaticRois({ structures: [structure('Prostate', sphere(grid, 15))], doubts });
const prostate = edited(automatic, sphere(grid, 16), 'drawn');
const derivation = { recipe: { kind: 'union', sources: [prostate.id] }, inputs: [prostate.slices] };
const target = { ...toRoi(structure('CTV', sphere(grid, 16))), derivation };
const approved = withApproved([prostate, target], [prostate.id, target.id], signature);
const work = {
  rois: approved,
  reference: { name: 'r', structures: [structure('Old', sphere(grid, 9))] },
  seen: new Set([3, 4]),
  isExported: true,
};

let store;
beforeEach(() => void (store = join(mkdtempSync(join(tmpdir(), 'trigone-')), 'store')));
afterEach(() => rmSync(join(store, '..'), { recursive: true }));
const save = (saved, stored) => saveCase(store, opened, { ...packWork(saved, stored), events: [] });
const everything = () => readdirSync(store, { recursive: true }).map((name) => join(store, name));

it('contours survive their blob exactly', () => {
  const outline = fc.array(fc.float64Array({ maxLength: 12 }), { maxLength: 3 });
  fc.assert(
    fc.property(fc.uniqueArray(fc.tuple(fc.nat(4000), outline), { selector: ([k]) => k }), (entries) => {
      expect(decodeSlices(encodeSlices(new Map(entries)))).toEqual(new Map(entries));
    }),
  );
});

it('a case reopens whole, fresh where it was fresh, and only the user can read it', () => {
  save(work);
  const loaded = loadCase(store, opened.id);
  const reopened = unpackWork(loaded.packed);
  expect(reopened).toEqual(work);
  expect(isStale(reopened.rois[1], reopened.rois)).toBe(false);
  expect(loaded.opened.input).toEqual(opened.input);
  expect(readWorklist(store)).toMatchObject([{ state: 'approved', isExported: true, slices: 21 }]);
  for (const path of [store, ...everything()]) expect(statSync(path).mode & 0o077, path).toBe(0);
});

it('an edit writes only its own contours, and leaves none behind', () => {
  save(work);
  const [stored, before] = [blobIdsIn(packWork(work).work), everything().length];
  const next = { ...work, rois: approved.with(1, edited(approved[1], sphere(grid, 5), 'drawn')) };
  expect(packWork(next, stored).blobs.size).toBe(1);
  save(next, stored);
  expect(everything()).toHaveLength(before);
  expect(unpackWork(loadCase(store, opened.id).packed)).toEqual(next);
});

it('a damaged case says so and hides no other, and deleting leaves nothing', () => {
  save(work);
  const other = caseFrom(phantom(grid, () => 0));
  saveCase(store, other, { ...packWork(NO_WORK), events: [] });
  writeFileSync(join(store, 'cases', other.id, 'entry.json'), '{"formatVersion": 2}');
  expect(
    readWorklist(store)
      .map(({ state, remark }) => remark || state)
      .sort(),
  ).toEqual([expect.stringContaining('newer Trigone'), 'approved']);
  writeFileSync(join(store, 'cases', opened.id, opened.revision, 'scan.bin'), 'x');
  expect(() => loadCase(store, opened.id)).toThrow('stored CT is damaged');
  for (const { id } of [opened, other]) deleteCase(store, id);
  expect(everything()).toEqual([join(store, 'cases')]);
});

it('another CT with the same UIDs becomes a case of its own', () => {
  save(work);
  expect(placed(store, caseFrom(series)).id).toBe(opened.id);
  expect(
    placed(store, caseFrom({ ...series, scan: { ...series.scan, data: series.scan.data.map(() => 7) } })).id,
  ).not.toBe(opened.id);
});

it('late slices keep each outline at its height, and withdraw approval', () => {
  save(work);
  const longer = phantom({ ...grid, z: evenAxis(-36, 3, 23) }, () => 0);
  const arrived = { ...caseFrom(longer), id: opened.id };
  writeRevision(store, arrived, packWork(NO_WORK));
  markLate(store, opened.id, arrived.revision);
  const { packed, warnings } = loadCase(store, opened.id);
  const { rois } = unpackWork(packed);
  expect(rois[0].slices.get(12)).toEqual(prostate.slices.get(10));
  expect([isStale(rois[1], rois), readWorklist(store)[0].state, warnings[0]]).toEqual([
    false,
    'edited',
    expect.stringContaining('Auto-contour again'),
  ]);
});

it('a torn line spoils no other in the audit trail, and the report keeps names as text', () => {
  save(work);
  appendFileSync(join(store, 'cases', opened.id, 'audit.jsonl'), '\n{"at":"20');
  appendEvents(store, opened.id, [eventOf('<script>', 'Brush')]);
  expect(readEvents(store, opened.id)).toMatchObject([{ what: 'Brush' }]);
  const report = readFileSync(reportOf(store, opened), 'utf8');
  expect(report).toContain('&lt;b&gt;Ö');
  expect(report).not.toMatch(/<script>|<b>/);
});

describe('approval', () => {
  const later = { by: 'Bo', at: '2027-01-05T10:00:00.000Z' };
  const after = (change) =>
    withEditsSigned(approved, approved.with(0, { ...approved[0], ...change }), later).map(
      ({ review }) => review?.status,
    );

  it('goes with an edit, also from what was derived', () =>
    expect(after({ slices: sphere(grid, 9) })).toEqual(['edited', 'edited']));
  it('goes with a new name', () => expect(after({ name: 'Bladder' })).toEqual(['edited', 'approved']));
  it('outlasts a lock or a colour', () =>
    expect(after({ isLocked: true, colour: [1, 2, 3] })).toEqual(['approved', 'approved']));
  it('does not pass to new automatic contours', () => expect(after({ slices: automatic.slices })[0]).toBeUndefined());
});
