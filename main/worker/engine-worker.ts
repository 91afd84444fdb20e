import { parentPort } from 'node:worker_threads';
import { autoContour, type AutoContours, type AutoJob } from '../../app/engines/auto-contour';
import { CancelledError } from '../../app/errors';
import { loadEngine, type EngineChoice, type LoadedEngine } from '../models/load-engine';
import { serveTasks } from './expose';

/** A thread serves one choice of engine. */
let loaded: Promise<LoadedEngine> | undefined;

const tasks = {
  async load(choice: EngineChoice): Promise<Omit<LoadedEngine, 'engine'>> {
    const { name, device } = await (loaded ??= loadEngine(choice));
    return { name, device };
  },

  async contour(choice: EngineChoice, job: AutoJob, cancelled: Int32Array): Promise<AutoContours> {
    const { engine } = await (loaded ??= loadEngine(choice));
    return autoContour(job, engine, (fraction, step) => {
      if (Atomics.load(cancelled, 0)) throw new CancelledError();
      parentPort?.postMessage({ progress: { fraction, step } });
    });
  },
};

export type EngineTasks = typeof tasks;

serveTasks(tasks);
