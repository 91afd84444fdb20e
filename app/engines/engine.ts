import type { Box, Grid } from '../imaging/grid';
import type { Scan } from '../imaging/scan';
import type { Doubt } from '../review/doubt';
import type { Organ } from '../structures/organs';
import type { Slices } from '../structures/structure';
import type { Field } from './forest/field';

export const ENGINES = ['fused', 'curve', 'forest'] as const;
export type EngineName = (typeof ENGINES)[number];

/** Reports progress from 0 to 1. It throws `CancelledError` once the user has cancelled, so call it between steps. */
export type Progress = (fraction: number, step: string) => void;

/** Reports one part of a job, which runs from `start` to `end` of the whole. */
export function progressWithin(progress: Progress, start: number, end: number): Progress {
  return (fraction, step) => progress(start + fraction * (end - start), step);
}

export interface ContourJob {
  readonly scan: Scan;
  /** The grid on whose slices the organs are drawn. They may be thinner than the scan's. */
  readonly drawnOn: Grid;
  /** Bounds the patient. */
  readonly body: Box;
  readonly organs: readonly Organ[];
  readonly progress: Progress;
}

export interface OrganResult {
  readonly slices: Slices;
  /** The region that the engine proposed for it. */
  readonly region?: Box;
  /** The displacement fields that drove it, coarsest first, from an engine that has them. */
  readonly fields?: readonly Field[];
  readonly doubt?: Doubt;
}

export interface Engine {
  /** The engine and its model, as recorded in the RTSTRUCT. */
  readonly description: string;
  /** The organs that it finds, or nothing where the scan holds no pelvis. */
  contour(job: ContourJob): Promise<Map<Organ, OrganResult> | undefined>;
}

export interface Tensor {
  readonly shape: readonly number[];
  readonly data: Float32Array;
}

/** A trained network. It returns its outputs in order. */
export type Network = (inputs: Record<string, Tensor>) => Promise<Float32Array[]>;
