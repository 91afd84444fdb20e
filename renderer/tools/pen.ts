import type { Point } from '../../app/structures/loop';
import { penned } from '../../app/structures/pen';
import { withOutlines } from '../../app/structures/structure';
import { useStatus } from '../stores/status';
import { useView } from '../stores/view';
import { inPlane } from '../viewer/planes';
import { commitSlices, editableRoi, endGesture } from './drafting';
import type { Tool, ToolEvent } from './tool';

export const SNAP_PIXELS = 12;
const DRAG_PIXELS = 5;
const STEP_PIXELS = 2;

export const pen: Tool = {
  help: 'Drag, or click point by point and press Enter. Start and end on the outline to redraw it. Shift cuts.',
  start(start) {
    if (start.plane !== 'axial') {
      useStatus().remark('The pen draws in the axial view. Use the brush here.');
      return undefined;
    }
    const roi = editableRoi();
    if (!roi) return undefined;
    const { slice } = useView();
    const path: Point[] = [inPlane('axial', start.point)];
    let [isPressed, isClickByClick, latest] = [true, false, start];

    const pixelsFrom = ([x, y]: Point, { point, mmPerPixel }: ToolEvent): number =>
      Math.hypot(point[0] - x, point[1] - y) / mmPerPixel;
    function finish(): void {
      const outline = penned(
        roi?.slices.get(slice) ?? [],
        path,
        SNAP_PIXELS * latest.mmPerPixel,
        start.inverts || latest.inverts,
      );
      if (roi) commitSlices(roi, withOutlines(roi.slices, [[slice, outline]]), 'Pen');
      endGesture();
    }

    return {
      plane: 'axial',
      path,
      finish,
      move(event) {
        latest = event;
        const leastPixels = path.length === 1 || isClickByClick ? DRAG_PIXELS : STEP_PIXELS;
        if (isPressed && pixelsFrom(path[path.length - 1], event) >= leastPixels)
          path.push(inPlane('axial', event.point));
      },
      release(event) {
        isPressed = false;
        isClickByClick ||= path.length === 1;
        if (isClickByClick) return;
        path.push(inPlane('axial', event.point));
        finish();
      },
      press(event) {
        isPressed = true;
        const closes = path.length > 2 && pixelsFrom(path[0], event) < SNAP_PIXELS;
        const isDoubleClick = pixelsFrom(path[path.length - 1], event) < STEP_PIXELS;
        if (closes) path.push(path[0]);
        if (closes || isDoubleClick) finish();
        else path.push(inPlane('axial', event.point));
      },
    };
  },
};
