import { roiWithId, type Roi } from '../../app/editing/roi';
import { counterpartOf } from '../../app/review/pairing';
import type { Slices } from '../../app/structures/structure';
import { cssColour } from '../format';
import { useOperation } from '../stores/operation';
import { usePatient } from '../stores/patient';
import { useSettings } from '../stores/settings';
import { useStructures } from '../stores/structures';
import { useView } from '../stores/view';
import { indexThrough, outlineIn } from './outlines';
import type { Painter, Stroke } from './painter';
import { inPlane } from './planes';

const REFERENCE_DASH = [7, 5];
/** A reference often holds more than is being compared. */
const UNPAIRED_OPACITY = 0.3;
const GHOST_DASH = [2, 4];

function drawMarks(painter: Painter, index: number, { marks, colour, name }: Roi): void {
  const { plane } = painter.projection;
  const stroke = { colour: cssColour(colour), width: 1.5 };
  for (const { kind, points } of marks) {
    const here = points
      .filter((point) => indexThrough(plane, usePatient().grid, point) === index)
      .map((point) => inPlane(plane, point));
    if (here.length === 0) continue;
    if (kind !== 'POINT' && here.length === points.length) painter.line(here, stroke);
    else for (const point of here) painter.cross(point, 2 * painter.pixelMm, 9 * painter.pixelMm, stroke);
    painter.label(here[0], name, stroke.colour);
  }
}

/** The slice just left, or else the other neighbour. */
function drawGhost(painter: Painter, { slices, colour }: Roi): void {
  const { slice, previousSlice } = useView();
  const back = previousSlice > slice ? 1 : -1;
  painter.outline(slices.get(slice + back) ?? slices.get(slice - back) ?? [], {
    colour: cssColour(colour),
    width: 1.5,
    dash: GHOST_DASH,
    opacity: 0.8,
  });
}

export function drawStructures(painter: Painter, index: number): void {
  const { visible, rois, selected, draft, reference, hiddenIds } = useStructures();
  const { fills, showsGhost } = useSettings().current;
  const { changed } = useOperation();
  const { plane } = painter.projection;
  const { grid } = usePatient();
  const draw = (slices: Slices, stroke: Stroke): void => painter.outline(outlineIn(plane, index, slices, grid), stroke);

  for (const { name, slices, colour } of reference?.structures ?? []) {
    const own = counterpartOf(name, rois);
    if (!own || !hiddenIds.has(own.id))
      draw(slices, {
        colour: cssColour(own?.colour ?? colour),
        width: 1.25,
        dash: REFERENCE_DASH,
        opacity: own ? 1 : UNPAIRED_OPACITY,
      });
  }
  for (const roi of visible.toSorted((a, b) => Number(a === selected) - Number(b === selected))) {
    const colour = cssColour(roi.colour);
    const slices = draft?.roiId === roi.id ? draft.slices : roi.slices;
    if (roiWithId(changed, roi.id)) draw(slices, { colour, width: 1, dash: GHOST_DASH });
    else
      draw(slices, {
        colour,
        width: roi === selected ? 2.25 : 1.25,
        fillOpacity: fills && roi.type !== 'EXTERNAL' ? 0.22 : 0,
      });
    if (roi === selected && showsGhost && plane === 'axial') drawGhost(painter, roi);
    drawMarks(painter, index, roi);
  }
  for (const { slices, colour } of changed) draw(slices, { colour: cssColour(colour), width: 2.25, fillOpacity: 0.18 });
}
