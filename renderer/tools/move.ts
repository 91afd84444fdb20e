import { translated } from '../../app/structures/loop';
import { mapOutlines } from '../../app/structures/structure';
import { useTools } from '../stores/tools';
import { useView } from '../stores/view';
import { editableRoi, reshaping } from './drafting';
import type { Tool } from './tool';

export const move: Tool = {
  help: 'Drag to move this slice’s outline, or in 3D the whole structure.',
  start(start) {
    const roi = editableRoi();
    if (!roi) return undefined;
    const movesAll = useTools().isIn3d || start.plane !== 'axial';
    const shown = useView().slice;
    return reshaping(roi, 'Move', start, ({ point }) => {
      const [dx, dy] = [point[0] - start.point[0], point[1] - start.point[1]];
      if (dx === 0 && dy === 0) return roi.slices;
      return mapOutlines(roi.slices, (outline, slice) =>
        movesAll || slice === shown ? translated(outline, [dx, dy]) : outline,
      );
    });
  },
};
