import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { autoContour, type AutoContours } from '../../app/engines/auto-contour';
import { CancelledError } from '../../app/errors';
import type { Scan } from '../../app/imaging/scan';
import { loadEngine, type EngineChoice, type LoadedEngine } from '../models/load-engine';

let loaded: LoadedEngine | undefined;

const tasks = {
  async load(choice: EngineChoice): Promise<Omit<LoadedEngine, 'engine'>> {
    loaded = await loadEngine(choice);
    return { name: loaded.name, device: loaded.device };
  },

  contour(name: string, scan: Scan, sex: string, cancelled: Int32Array): Promise<AutoContours> {
    if (!loaded) throw new Error('No model is loaded.');
    return autoContour(name, scan, sex, loaded.engine, (fraction, step) => {
      if (Atomics.load(cancelled, 0)) throw new CancelledError();
      parentPort?.postMessage({ progress: { fraction, step } });
    });
  },
};

export type EngineTasks = typeof tasks;

if (parentPort) expose(tasks, nodeEndpoint(parentPort));
