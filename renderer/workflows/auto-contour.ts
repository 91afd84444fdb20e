import { conflictsWith, withAutomatic } from '../../app/editing/merge-auto';
import { namesOf } from '../../app/editing/roi';
import { request } from '../bridge';
import { useDialog } from '../stores/dialog';
import { usePatient } from '../stores/patient';
import { useStatus } from '../stores/status';
import { useStructures } from '../stores/structures';
import { endGesture } from '../tools/drafting';
import { frameOrgans } from './navigate';

export function autoContour(): Promise<void> {
  const [status, structures] = [useStatus(), useStructures()];
  return status.run({ step: 'Starting', fraction: 0, canCancel: true }, async () => {
    const started = performance.now();
    const result = await request('autoContour', { caseId: usePatient().open.caseId });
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
    frameOrgans();
    status.tell('warning', ...result.warnings);
    status.tell('done', `Contoured in ${seconds.toFixed(1)} s. Review every slice before you export.`);
  });
}
