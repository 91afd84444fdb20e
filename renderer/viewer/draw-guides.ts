import { distance } from '../../app/imaging/vector';
import { cssColour } from '../format';
import { useSettings } from '../stores/settings';
import { useStructures } from '../stores/structures';
import { useTools } from '../stores/tools';
import { useView } from '../stores/view';
import { wouldErase } from '../tools/brush';
import { SNAP_PIXELS } from '../tools/pen';
import type { ToolEvent } from '../tools/tool';
import type { Painter } from './painter';
import { PLANES, inPlane } from './planes';

const WHITE = '#ffffff';
const CROSSHAIR = { colour: '#8fb8d8', width: 1, opacity: 0.45 };
const CROSSHAIR_GAP_MM = 45;

function drawRuler(painter: Painter): void {
  const { ruler } = useTools();
  const { plane } = painter.projection;
  const { through } = PLANES[plane];
  if (ruler?.from.plane !== plane || ruler.from.point[through] !== useView().cursor[through]) return;
  const ends = [ruler.from, ruler.to].map(({ point }) => inPlane(plane, point));
  painter.line(ends, { colour: WHITE, width: 1.5 });
  for (const end of ends) painter.circle(end, 3 * painter.pixelMm, { colour: WHITE, width: 1.5 });
  painter.label(ends[1], `${distance(ruler.from.point, ruler.to.point).toFixed(1)} mm`, WHITE);
}

function drawToolCursor(painter: Painter, pointer: ToolEvent): void {
  const { name, hasSize, diameterMm, gesture } = useTools();
  const { selected } = useStructures();
  if (!selected) return;
  const [u, v] = inPlane(pointer.plane, pointer.point);
  const stroke = { colour: WHITE, width: 1.25 };
  if (gesture?.path) {
    painter.line([...gesture.path, [u, v]], { colour: cssColour(selected.colour), width: 2 });
    painter.circle(gesture.path[0], SNAP_PIXELS * pointer.mmPerPixel, { colour: WHITE, width: 1, opacity: 0.6 });
  }
  if (!hasSize) return;
  const erases = name === 'brush' && (gesture?.erases ?? wouldErase(selected, pointer));
  const armMm = 4 * painter.pixelMm;
  painter.circle([u, v], diameterMm / 2, { colour: 'black', width: 3, opacity: 0.5 });
  painter.circle([u, v], diameterMm / 2, { ...stroke, dash: erases || name === 'deform' ? [4, 3] : [] });
  if (erases)
    painter.line(
      [
        [u - armMm, v],
        [u + armMm, v],
      ],
      stroke,
    );
  else if (name === 'brush') painter.cross([u, v], 0, armMm, stroke);
}

/** The crosshairs, the ruler and the tool's cursor. */
export function drawGuides(painter: Painter, pointer: ToolEvent | undefined): void {
  const { plane } = painter.projection;
  const view = useView();
  if (useSettings().current.showsCrosshairs && !view.isPeeking) {
    painter.cross(inPlane(plane, view.cursor), Math.min(CROSSHAIR_GAP_MM, 60 * painter.pixelMm), 5000, CROSSHAIR);
  }
  drawRuler(painter);
  if (pointer) drawToolCursor(painter, pointer);
}
