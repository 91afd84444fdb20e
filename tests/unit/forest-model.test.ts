import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { sum } from '../../app/collections';
import { bodyOutline } from '../../app/engines/external';
import { contoursOf } from '../../app/engines/forest/engine';
import { segment } from '../../app/engines/forest/segment';
import { contourTasks } from '../../app/engines/forest/tasks';
import { boxCentre, boxOf } from '../../app/imaging/grid';
import { add } from '../../app/imaging/vector';
import { overlapOf } from '../../app/review/metrics';
import { ORGANS } from '../../app/structures/organs';
import { rasterise } from '../../app/structures/rasterise';
import { boxOfSlices } from '../../app/structures/structure';
import { samplePatient } from '../../app/training/synthetic/sample-patient';
import { openInput } from '../../main/files/open-input';
import { readForestFolder } from '../../main/models/forest-folder';
import { crossesItself, isClosed } from '../support/meshes';

const BUNDLED = 'resources/models/forest';
const data = process.env.TRIGONE_DATA;
const pool = { size: 1, run: async (name, ...args) => contourTasks[name](...args) };

it('the bundled forests take at most 30 MB', () => {
  expect(sum(readdirSync(BUNDLED).map((name) => statSync(join(BUNDLED, name)).size))).toBeLessThan(30e6);
});

describe(`the bundled forests on ${data ? 'pelvicref-005' : 'the sample, as TRIGONE_DATA is not set'}`, () => {
  const runs = [];
  let scan;

  beforeAll(async () => {
    ({ scan } = data ? await openInput(join(data, 'planning/pelvicref-005/CT')) : samplePatient());
    const { model } = readForestFolder(BUNDLED);
    const job = { scan, body: boxOfSlices(bodyOutline(scan), scan.grid), organs: ORGANS, progress: () => undefined };
    for (const shift of [
      [0, 0, 0],
      [60, -48, 64],
    ]) {
      const tracks = await segment(model, pool, { ...job, start: add(boxCentre(boxOf(scan.grid)), shift) });
      runs.push({ tracks, contours: await contoursOf(tracks, scan.grid.z, model.plan.femurLengthMm, pool) });
    }
  });

  it.each(ORGANS)('draw the same %s from starts 100 mm apart', (organ) => {
    const [first, second] = runs.map(({ contours }) => rasterise(contours.get(organ), scan.grid));
    expect(overlapOf(first, second).dice).toBeGreaterThanOrEqual(0.95);
  });

  it.each(ORGANS)('keep the %s mesh closed, with contours that do not cross', (organ) => {
    for (const { tracks, contours } of runs) {
      expect(isClosed(tracks.get(organ).mesh)).toBe(true);
      expect([...contours.get(organ).values()].filter(crossesItself)).toEqual([]);
    }
  });
});
