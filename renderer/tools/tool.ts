import type { Vec3 } from '../../app/imaging/vector';
import type { Point } from '../../app/structures/loop';
import type { PlaneName } from '../viewer/planes';

export const TOOL_NAMES = ['select', 'brush', 'pen', 'deform', 'move', 'ruler'] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

export interface ToolEvent {
  readonly plane: PlaneName;
  readonly point: Vec3;
  readonly mmPerPixel: number;
  /** Shift is held. */
  readonly inverts: boolean;
}

/** A tool at work, from a press until it ends itself. */
export interface Gesture {
  readonly plane: PlaneName;
  /** A pen line so far, for the view to draw. */
  readonly path?: readonly Point[];
  readonly erases?: boolean;
  move(event: ToolEvent): void;
  release(event: ToolEvent): void;
  /** A further press, in a gesture that outlasts the first. */
  press?(event: ToolEvent): void;
  finish?(): void;
}

export interface Tool {
  /** How to use it, for the status bar. */
  readonly help: string;
  start(event: ToolEvent): Gesture | undefined;
}
