import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { newUid } from '../../app/dicom/encode';
import { evenAxis } from '../../app/imaging/grid';
import { volumeCc } from '../../app/structures/volume';
import { phantom, writeCase } from '../support/phantom';
import { sphere, structure } from '../support/shapes';
import { Workstation } from './workstation';

export const grid = { x: evenAxis(-95.4, 0.9, 213), y: evenAxis(-95.4, 0.9, 213), z: evenAxis(-60, 3, 41) };

/** Soft tissue, with dense bone to the left of x = 40. Slice 20 lies at z = 0. */
export const series = phantom(grid, (x) => (x > 40 ? 700 : 20));
export const PROSTATE = sphere(grid, 20);
export const BLADDER = sphere(grid, 25, [0, -52, 0]);
export const STRUCTURES = [structure('Prostate', PROSTATE), structure('Bladder', BLADDER, { colour: [255, 214, 74] })];

export const cc = ({ slices }) => volumeCc(slices, grid);

export function expectNear(got, wanted, within = 0.5) {
  [got]
    .flat()
    .forEach((value, i) =>
      expect(Math.abs(value - [wanted].flat()[i]), `${got} against ${wanted}`).toBeLessThanOrEqual(within),
    );
}

/** The slices on which any point has moved by over 0.001 mm. */
export function movedSlices(before, after) {
  const points = (slices, k) => (slices.get(k) ?? []).flatMap((loop) => [...loop]);
  return [...grid.z.keys()].filter((k) => {
    const [a, b] = [points(before, k), points(after, k)];
    return a.length !== b.length || a.some((mm, i) => Math.abs(mm - b[i]) > 0.001);
  });
}

export const test = base.extend({
  running: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const workstation = await Workstation.launch();
      await use(workstation);
      await workstation.close();
    },
    { scope: 'worker' },
  ],

  /** The window, with the phantom and these structures freshly open on slice 20. */
  structures: [{ list: STRUCTURES }, { option: true }],
  w: async ({ running, structures }, use) => {
    // A CT that is already a case would open with the last test's edits.
    const fresh = { ...series, identity: { ...series.identity, seriesUid: newUid() } };
    await running.open(writeCase(join(running.folder, 'phantom'), fresh, structures.list));
    await running.press('v', '0');
    await use(running);
    expect(running.errors.splice(0)).toEqual([]);
  },
});
