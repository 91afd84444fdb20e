import type { Ref } from 'vue';
import { clamp } from '../../app/collections';
import type { Point } from '../../app/structures/loop';
import { useSettings } from '../stores/settings';
import { useTools } from '../stores/tools';
import { useView } from '../stores/view';
import { TOOLS } from '../tools';
import { endGesture } from '../tools/drafting';
import { pickOutline } from '../tools/select';
import type { ToolEvent } from '../tools/tool';
import { fromScreen, inScan, type Projection } from './planes';

const CLICK_PIXELS = 4;
/** A mouse wheel's notch reports 50 to 120; a touchpad reports many small steps. */
const WHEEL_NOTCH = 50;
const ZOOM_PER_NOTCH = 1.15;

type Drag = (event: PointerEvent) => void;

/** A slice view's mouse: the tool on the left button, panning on the middle, the window on the right. */
export function usePointerInput(
  projection: Readonly<Ref<Projection>>,
): Record<string, (event: PointerEvent & WheelEvent) => void> {
  const [tools, view, settings] = [useTools(), useView(), useSettings()];
  let navigation: { drag: Drag; start: PointerEvent; hasMoved: boolean } | undefined;
  let isToolPressed = false;
  let wheelTravel = 0;

  function planePoint(event: MouseEvent, through = projection.value): Point {
    const { left, top } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    return fromScreen(through, [event.clientX - left, event.clientY - top]);
  }

  function track(event: MouseEvent): ToolEvent {
    const { plane, mmPerPixel } = projection.value;
    tools.pointer = {
      plane,
      mmPerPixel,
      point: inScan(plane, planePoint(event), view.cursor),
      inverts: event.shiftKey,
    };
    return tools.pointer;
  }

  function panning(start: PointerEvent): Drag {
    const before = projection.value;
    const grip = planePoint(start);
    return (event) => {
      const [u, v] = planePoint(event, before);
      view.aim(before.plane, { centre: [before.centre[0] + grip[0] - u, before.centre[1] + grip[1] - v] });
    };
  }

  function windowing(start: PointerEvent): Drag {
    const { level, width } = settings.current.window;
    return ({ clientX, clientY }) => {
      const next = {
        level: level + ((clientY - start.clientY) * width) / 400,
        width: width * 2 ** ((clientX - start.clientX) / 200),
      };
      settings.change({
        window: { level: Math.round(next.level), width: clamp(Math.round(next.width), 2, 8000) },
      });
    };
  }

  const ownGesture = (): typeof tools.gesture =>
    tools.gesture?.plane === projection.value.plane ? tools.gesture : undefined;

  return {
    pointerdown(event) {
      (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
      if (event.button === 1 || event.ctrlKey || event.metaKey)
        navigation = { drag: panning(event), start: event, hasMoved: false };
      else if (event.button === 2) navigation = { drag: windowing(event), start: event, hasMoved: false };
      else if (event.button === 0) {
        isToolPressed = true;
        if (tools.gesture) ownGesture()?.press?.(track(event));
        else tools.gesture = TOOLS[tools.name].start(track(event));
      }
    },
    pointermove(event) {
      if (navigation) {
        const { start } = navigation;
        navigation.hasMoved ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > CLICK_PIXELS;
        if (navigation.hasMoved) navigation.drag(event);
      }
      const tracked = track(event);
      if (!navigation) ownGesture()?.move(tracked);
    },
    pointerup(event) {
      if (isToolPressed) ownGesture()?.release(track(event));
      else if (navigation?.start.button === 2 && !navigation.hasMoved && !tools.gesture) pickOutline(track(event));
      [navigation, isToolPressed] = [undefined, false];
    },
    pointercancel() {
      [navigation, isToolPressed] = [undefined, false];
      endGesture();
    },
    pointerleave() {
      tools.pointer = undefined;
    },
    wheel(event) {
      event.preventDefault();
      // With Shift held, Chromium reports the wheel as horizontal.
      const travel = event.deltaY || (event.shiftKey ? event.deltaX : 0);
      wheelTravel = Math.sign(travel) === Math.sign(wheelTravel) ? wheelTravel + travel : travel;
      if (event.ctrlKey || event.metaKey) {
        view.zoom(projection.value.plane, ZOOM_PER_NOTCH ** -clamp(travel / WHEEL_NOTCH, -1, 1), planePoint(event));
      } else if (Math.abs(wheelTravel) >= WHEEL_NOTCH) {
        if (event.shiftKey && tools.hasSize) tools.resize(-Math.sign(travel));
        else if (!tools.gesture) view.step(projection.value.plane, -Math.sign(travel));
        wheelTravel = 0;
      }
    },
  };
}
