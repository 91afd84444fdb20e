import type { Engine, EngineName } from '../../app/engines/engine';
import { InputError } from '../../app/errors';
import { BUNDLED_MODEL } from '../resources';
import type { Device } from './device-choice';
import { partOf, readRecord } from './model-folder';

export interface EngineChoice {
  /** By default the model's engine, and with no model the fused engine. */
  readonly engine?: EngineName;
  /** A model folder, instead of the bundled one. */
  readonly model?: string;
  readonly device: Device;
  /** How many threads may work at once. */
  readonly workers: number;
}

export interface LoadedEngine {
  readonly engine: Engine;
  readonly name: EngineName;
  /** What runs it, for the user to see. */
  readonly device: string;
}

/** Each engine is imported only when it is chosen, so that the forest never loads ONNX Runtime. */
export async function loadEngine({
  engine,
  model = BUNDLED_MODEL,
  device,
  workers,
}: EngineChoice): Promise<LoadedEngine> {
  const name = engine ?? readRecord(model).engine;
  const folder = partOf(model, name);
  if (name === 'fused') return { name, ...(await (await import('./load-fused')).loadFused(folder, device, workers)) };
  if (name === 'curve') return { name, ...(await (await import('./load-curve')).loadCurve(folder, device, workers)) };
  if (device === 'gpu') throw new InputError('The forest engine runs only on the CPU. Leave out --device gpu.');
  return { name, engine: (await import('./load-forest')).loadForest(folder, workers), device: 'CPU' };
}
