import { join } from 'node:path';
import { expect } from '@playwright/test';
import { unpackWork } from '../../app/cases/work';
import { seededRandom } from '../../app/training/synthetic/random';
import { loadCase } from '../../main/store/cases';
import { readWorklist } from '../../main/store/worklist';
import { writeCase } from '../support/phantom';
import { STRUCTURES, series } from './fixtures';
import { Workstation } from './workstation';

const STEP_MM = 0.01;

/**
 * Kills the whole app at random moments of editing, and gives how much time each kill lost, in milliseconds. Each edit
 * moves the prostate by one step, so the stored contours say how many were saved.
 */
export async function hardKills(count) {
  const random = seededRandom(7);
  let w = await Workstation.launch();
  const [{ folder }, lost] = [w, []];
  const store = join(folder, 'user', 'store');
  const storedSteps = () => {
    const { slices } = unpackWork(loadCase(store, readWorklist(store)[0].id).packed).rois[0];
    return Math.round((slices.get(20)[0][0] - STRUCTURES[0].slices.get(20)[0][0]) / STEP_MM);
  };
  await w.open(writeCase(join(folder, 'phantom'), series, STRUCTURES));
  await w.saved();
  for (let kill = 0; kill < count; kill++) {
    const [before, times] = [storedSteps(), []];
    w.page.on(
      'console',
      (message) => message.text().startsWith('edit ') && times.push(Number(message.text().slice(5))),
    );
    await w.page.evaluate(
      ([stepMm, everyMs]) => {
        const structures = document
          .querySelector('#app')
          .__vue_app__.config.globalProperties.$pinia._s.get('structures');
        setInterval(() => {
          const [roi] = structures.rois;
          const moved = [...roi.slices].map(([k, loops]) => [
            k,
            loops.map((loop) => loop.map((mm, i) => mm + (i % 2 ? 0 : stepMm))),
          ]);
          structures.replace({ ...roi, slices: new Map(moved) }, 'Move');
          console.log(`edit ${Date.now()}`);
        }, everyMs);
      },
      [STEP_MM, random(15, 120)],
    );
    await w.page.waitForTimeout(random(300, 1600));
    const killedAt = await w.kill();
    lost.push(killedAt - (times[storedSteps() - before] ?? killedAt));
    w = await Workstation.launch({ folder });
    await w.openCase();
    await expect(w.row('Prostate')).toContainText(/\d cc/);
    await w.saved();
  }
  expect(storedSteps()).toBeGreaterThan(count);
  await w.close();
  return lost;
}
