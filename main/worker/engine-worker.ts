import { parentPort } from 'node:worker_threads';
import { autoContour, type AutoContours, type AutoJob } from '../../app/engines/auto-contour';
import { CancelledError } from '../../app/errors';
import { loadEngine, type EngineChoice, type LoadedEngine } from '../models/load-engine';
import { serveTasks } from './expose';

let loaded: LoadedEngine | undefined;

const tasks = {
  async load(choice: EngineChoice): Promise<Omit<LoadedEngine, 'engine'>> {
    loaded = await loadEngine(choice);
    return { name: loaded.name, device: loaded.device };
  },

  contour(job: AutoJob, cancelled: Int32Array): Promise<AutoContours> {
    if (!loaded) throw new Error('No model is loaded.');
    return autoContour(job, loaded.engine, (fraction, step) => {
      if (Atomics.load(cancelled, 0)) throw new CancelledError();
      parentPort?.postMessage({ progress: { fraction, step } });
    });
  },
};

export type EngineTasks = typeof tasks;

serveTasks(tasks);
