import { conflictsWith, withAutomatic } from '../../app/editing/merge-auto';
import { namesOf } from '../../app/editing/roi';
import type { EngineName } from '../../app/engines/engine';
import { request } from '../bridge';
import { useDialog } from '../stores/dialog';
import { usePatient } from '../stores/patient';
import { useSettings } from '../stores/settings';
import { useStatus } from '../stores/status';
import { useStructures } from '../stores/structures';
import { useView } from '../stores/view';
import { endGesture } from '../tools/drafting';
import { frameOrgans } from './navigate';

/** Loads the model ahead of its use, and shows what will run it. */
export async function loadEngine(engine: EngineName): Promise<void> {
  const status = useStatus();
  status.engine = engine;
  try {
    const device = await request('device', { engine });
    if (useSettings().current.engine === engine) status.engine = `${engine} on ${device}`;
  } catch (error) {
    status.fail(error);
  }
}

export function autoContour(): Promise<void> {
  const [status, structures] = [useStatus(), useStructures()];
  return status.run({ step: 'Starting', fraction: 0, canCancel: true }, async () => {
    const started = performance.now();
    const result = await request('autoContour', {
      caseId: usePatient().open.caseId,
      engine: useSettings().current.engine,
    });
    if (!result) {
      status.remark('Auto-contouring was cancelled. Nothing changed.');
      return;
    }
    const seconds = (performance.now() - started) / 1000;
    endGesture();
    const conflicts = conflictsWith(structures.rois, result.structures);
    const answer =
      conflicts.length === 0
        ? 'keep'
        : await useDialog().ask({
            title: 'Some structures already have contours',
            text: `${namesOf(conflicts).join(', ')}: drawn, edited, imported or locked. What should become of them?`,
            answers: [
              ['keep', 'Keep mine'],
              ['beside', 'Keep mine, and add the new ones beside them'],
              ['replace', 'Replace those that are not locked'],
            ],
          });
    if (!answer) return;
    structures.commit(withAutomatic(structures.rois, result.structures, answer), { label: 'Auto-contour' });
    useView().fields = result.fields;
    frameOrgans();
    status.tell('warning', ...result.warnings);
    status.tell('done', `Contoured in ${seconds.toFixed(1)} s. Review every slice before you export.`);
  });
}
