import { automaticRois, conflictsWith, withAutomatic } from '../../app/editing/merge-auto';
import { namesOf } from '../../app/editing/roi';
import { request } from '../bridge';
import { useDialog } from '../stores/dialog';
import { usePatient } from '../stores/patient';
import { useReview } from '../stores/review';
import { useSettings } from '../stores/settings';
import { useStatus } from '../stores/status';
import { useStructures } from '../stores/structures';
import { useView } from '../stores/view';
import { endGesture } from '../tools/drafting';
import { frameOrgans } from './navigate';

/** Loads the model ahead of its use, and shows what will run it. */
export async function loadEngine(): Promise<void> {
  const [status, settings] = [useStatus(), useSettings()];
  const { engine, model } = settings.current;
  const isWanted = (): boolean => settings.current.engine === engine && settings.current.model === model;
  status.engine = engine;
  try {
    const { device, isImported } = await request('device', { engine, model });
    if (isWanted()) status.engine = `${engine} on ${device}${isImported ? ', imported model' : ''}`;
  } catch (error) {
    if (isWanted()) status.fail(error);
  }
}

export function autoContour(): Promise<void> {
  const [status, structures] = [useStatus(), useStructures()];
  return status.run({ step: 'Starting', fraction: 0, canCancel: true }, async () => {
    const started = performance.now();
    const result = await request('autoContour', {
      caseId: usePatient().open.caseId,
      engine: useSettings().current.engine,
      model: useSettings().current.model,
      organs: [...useReview().organs],
    });
    if (!result) {
      status.remark('Auto-contouring was cancelled. Nothing changed.');
      return;
    }
    const seconds = (performance.now() - started) / 1000;
    endGesture();
    const automatic = automaticRois(result);
    const conflicts = conflictsWith(structures.rois, automatic);
    const answer =
      conflicts.length === 0
        ? 'keep'
        : await useDialog().ask({
            title: 'Some structures already have contours',
            text: `${namesOf(conflicts).join(', ')}: drawn, edited, imported, approved or locked. What should become of them?`,
            answers: [
              ['keep', 'Keep mine'],
              ['beside', 'Keep mine, and add the new ones beside them'],
              ['replace', 'Replace those that are not locked'],
            ],
          });
    if (!answer) return;
    structures.commit(withAutomatic(structures.rois, automatic, answer), { label: 'Auto-contour' });
    structures.seen = new Set();
    useView().fields = result.fields;
    frameOrgans();
    status.tell('warning', ...result.notices);
    status.tell('done', `Contoured in ${seconds.toFixed(1)} s. P goes to the most doubtful place; review every slice.`);
  });
}
