import type { Box } from '../imaging/grid';
import type { Scan } from '../imaging/scan';
import type { Organ } from '../structures/organs';
import type { Slices } from '../structures/structure';
import type { Field } from './forest/field';

export const ENGINES = ['curve', 'forest'] as const;
export type EngineName = (typeof ENGINES)[number];

/** Reports progress from 0 to 1. It throws `CancelledError` once the user has cancelled, so call it between steps. */
export type Progress = (fraction: number, step: string) => void;

export interface OrganResult {
  /** Empty where the engine did not find the organ. */
  readonly slices: Slices;
  /** The region that the engine proposed for it. */
  readonly region?: Box;
  /** The displacement fields that drove it, coarsest first, from an engine that has them. */
  readonly fields?: readonly Field[];
}

export interface Engine {
  /** The engine and its model, as recorded in the RTSTRUCT. */
  readonly description: string;
  /** Gives nothing where the scan holds no pelvis. `body` bounds the patient. */
  contour(
    scan: Scan,
    body: Box,
    organs: readonly Organ[],
    progress: Progress,
  ): Promise<Map<Organ, OrganResult> | undefined>;
}

export interface Tensor {
  readonly shape: readonly number[];
  readonly data: Float32Array;
}

/** A trained network. It returns its first output. */
export type Network = (inputs: Record<string, Tensor>) => Promise<Float32Array>;
