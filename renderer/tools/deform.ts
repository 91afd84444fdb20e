import { deformed } from '../../app/structures/deform';
import { usePatient } from '../stores/patient';
import { useTools } from '../stores/tools';
import { editableRoi, reshaping } from './drafting';
import type { Tool } from './tool';

export const deform: Tool = {
  help: 'Drag the outline. Slices within the circle’s reach follow. Shift+wheel sets the reach.',
  start(start) {
    const roi = editableRoi();
    const [x, y] = start.point;
    return (
      roi &&
      reshaping(roi, 'Deform', start, ({ point }) =>
        deformed(roi.slices, usePatient().grid, start.point, [point[0] - x, point[1] - y], useTools().diameterMm / 2),
      )
    );
  },
};
