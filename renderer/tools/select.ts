import { maxBy } from '../../app/collections';
import { nearestOn } from '../../app/structures/loop';
import { usePatient } from '../stores/patient';
import { useStructures } from '../stores/structures';
import { useView } from '../stores/view';
import { indexThrough, outlineIn } from '../viewer/outlines';
import { inPlane } from '../viewer/planes';
import { endGesture } from './drafting';
import type { Tool, ToolEvent } from './tool';

const PICK_PIXELS = 7;

/** Selects the structure whose outline is under the pointer, and says whether there was one. */
export function pickOutline({ plane, point, mmPerPixel }: ToolEvent): boolean {
  const [structures, { grid }] = [useStructures(), usePatient()];
  const distances = structures.visible.map(({ id, slices }) => ({
    id,
    mm:
      nearestOn(outlineIn(plane, indexThrough(plane, grid, point), slices, grid), inPlane(plane, point))?.distanceMm ??
      Infinity,
  }));
  const picked = maxBy(
    distances.filter(({ mm }) => mm <= PICK_PIXELS * mmPerPixel),
    ({ mm }) => -mm,
  );
  if (picked) structures.selectedId = picked.id;
  return picked !== undefined;
}

export const select: Tool = {
  help: 'Click an outline to select it, or anywhere else to move the crosshairs. Right-drag sets the window.',
  start(start) {
    const move = ({ point }: ToolEvent): void => useView().locate(point);
    if (!pickOutline(start)) move(start);
    return { plane: start.plane, move, release: endGesture };
  },
};
