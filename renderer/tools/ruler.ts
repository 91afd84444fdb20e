import { useTools } from '../stores/tools';
import { endGesture } from './drafting';
import type { Tool, ToolEvent } from './tool';

export const ruler: Tool = {
  help: 'Drag to measure. Escape removes the ruler.',
  start(from) {
    const move = (to: ToolEvent): void => {
      useTools().ruler = { from, to };
    };
    useTools().ruler = undefined;
    return { plane: from.plane, move, release: endGesture };
  },
};
