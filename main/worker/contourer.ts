import type { AutoContours, AutoJob } from '../../app/engines/auto-contour';
import type { Progress } from '../../app/engines/engine';
import type { EngineChoice, LoadedEngine } from '../models/load-engine';
import type { EngineTasks } from './engine-worker';
import { LastingThread } from './thread';

/** Auto-contouring in a worker thread, one scan at a time. A scan that ends the thread does not fail the next. */
export class Contourer {
  private readonly cancelled = new Int32Array(new SharedArrayBuffer(4));
  private readonly choice: EngineChoice;
  private onProgress?: Progress;
  private readonly thread = new LastingThread<EngineTasks>('./engine-worker.js', ({ worker }) =>
    worker.on('message', ({ progress }: { progress?: { fraction: number; step: string } }) => {
      if (progress) this.onProgress?.(progress.fraction, progress.step);
    }),
  );

  /** The model starts loading at once. A failure to load is reported by whoever first needs it. */
  constructor({ engine, model, device, workers }: EngineChoice) {
    this.choice = { engine, model, device, workers };
    this.load().catch(() => undefined);
  }

  load(): Promise<Omit<LoadedEngine, 'engine'>> {
    return this.thread.call((tasks) => tasks.load(this.choice));
  }

  contour(job: AutoJob, onProgress?: Progress): Promise<AutoContours> {
    Atomics.store(this.cancelled, 0, 0);
    this.onProgress = onProgress;
    return this.thread.call((tasks) => tasks.contour(this.choice, job, this.cancelled));
  }

  collectGarbage(): void {
    this.thread.collectGarbage();
  }

  cancel(): void {
    Atomics.store(this.cancelled, 0, 1);
  }

  async close(): Promise<void> {
    this.cancel();
    await this.thread.close();
  }
}
