import { shallowRef, type Ref } from 'vue';
import { clamp } from '../../app/collections';
import type { SurfaceCamera } from '../workers/surface-scene';

const RADIANS_PER_PIXEL = 0.01;
/** Just short of straight above, where the head would no longer be up. */
const STEEPEST = 1.55;
const ZOOM = { step: 1.15, least: 0.2, most: 20 };

/** The 3D view's mouse: a drag turns, the middle button or Ctrl pans, and the wheel zooms. */
export function useSurfaceInput(): {
  camera: Readonly<Ref<SurfaceCamera>>;
  listeners: Record<string, (event: PointerEvent & WheelEvent) => void>;
} {
  const camera = shallowRef<SurfaceCamera>({ turn: [0.25, 0.28], zoom: 1, pan: [0, 0] });
  const change = (changes: Partial<SurfaceCamera>): void => void (camera.value = { ...camera.value, ...changes });
  return {
    camera,
    listeners: {
      pointerdown: ({ currentTarget, pointerId }) => (currentTarget as HTMLElement).setPointerCapture(pointerId),
      pointermove({ currentTarget, pointerId, movementX, movementY, buttons, ctrlKey, metaKey }) {
        const element = currentTarget as HTMLElement;
        if (!element.hasPointerCapture(pointerId)) return;
        const [{ turn, pan }, half] = [camera.value, Math.min(element.clientWidth, element.clientHeight) / 2];
        const above = clamp(turn[1] + RADIANS_PER_PIXEL * movementY, -STEEPEST, STEEPEST);
        if (buttons === 4 || ctrlKey || metaKey)
          change({ pan: [pan[0] + movementX / half, pan[1] + movementY / half] });
        else change({ turn: [turn[0] - RADIANS_PER_PIXEL * movementX, above] });
      },
      wheel(event) {
        event.preventDefault();
        const notches = clamp(event.deltaY / 50, -1, 1);
        change({ zoom: clamp(camera.value.zoom * ZOOM.step ** -notches, ZOOM.least, ZOOM.most) });
      },
    },
  };
}
