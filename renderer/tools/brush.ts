import type { Roi } from '../../app/editing/roi';
import { brushed, type Brush } from '../../app/structures/brush';
import { contains } from '../../app/structures/loop';
import { usePatient } from '../stores/patient';
import { useStructures } from '../stores/structures';
import { useTools } from '../stores/tools';
import { useView } from '../stores/view';
import { outlineIn } from '../viewer/outlines';
import { PLANES, inPlane } from '../viewer/planes';
import { editableRoi, reshaping } from './drafting';
import type { Tool, ToolEvent } from './tool';

/** Where the view shows nothing of the structure there is nothing to erase, so the brush adds. */
export function wouldErase(roi: Roi, { plane, point, inverts }: ToolEvent): boolean {
  const outline = outlineIn(plane, useView().indices[PLANES[plane].through], roi.slices, usePatient().grid);
  return (outline.length > 0 && !contains(outline, inPlane(plane, point))) !== inverts;
}

export const brush: Tool = {
  help: 'Start inside to add, outside to erase. Shift inverts. Shift+wheel sets the size.',
  start(start) {
    const roi = editableRoi();
    if (!roi) return undefined;
    const tools = useTools();
    const options: Omit<Brush, 'radiusMm'> = {
      isSphere: tools.isIn3d || start.plane !== 'axial',
      erases: wouldErase(roi, start),
      hounsfieldRange: tools.keepsToRange
        ? [Math.min(...tools.hounsfieldRange), Math.max(...tools.hounsfieldRange)]
        : undefined,
      avoids: useStructures()
        .rois.filter(({ id }) => id !== roi.id && tools.avoidedIds.includes(id))
        .map(({ slices }) => slices),
    };
    let [slices, last] = [roi.slices, start.point];
    const gesture = reshaping(roi, options.erases ? 'Erase' : 'Brush', start, ({ point }) => {
      slices = brushed(slices, usePatient().open.scan, last, point, { ...options, radiusMm: tools.diameterMm / 2 });
      last = point;
      return slices;
    });
    return { ...gesture, erases: options.erases };
  },
};
