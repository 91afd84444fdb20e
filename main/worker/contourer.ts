import type { AutoContours, AutoJob } from '../../app/engines/auto-contour';
import type { Progress } from '../../app/engines/engine';
import type { EngineChoice, LoadedEngine } from '../models/load-engine';
import type { EngineTasks } from './engine-worker';
import { Thread } from './thread';

/** Auto-contouring in a worker thread, one scan at a time. The model starts loading at once. */
export class Contourer {
  readonly loaded: Promise<Omit<LoadedEngine, 'engine'>>;
  private readonly thread = new Thread<EngineTasks>('./engine-worker.js');
  private readonly cancelled = new Int32Array(new SharedArrayBuffer(4));
  private onProgress?: Progress;

  constructor({ engine, model, device, workers }: EngineChoice) {
    this.loaded = this.thread.call((tasks) => tasks.load({ engine, model, device, workers }));
    // A failure to load is reported by whoever first needs the model.
    this.loaded.catch(() => undefined);
    this.thread.worker.on('message', ({ progress }: { progress?: { fraction: number; step: string } }) => {
      if (progress) this.onProgress?.(progress.fraction, progress.step);
    });
  }

  get isAlive(): boolean {
    return this.thread.isAlive;
  }

  async contour(job: AutoJob, onProgress?: Progress): Promise<AutoContours> {
    Atomics.store(this.cancelled, 0, 0);
    this.onProgress = onProgress;
    await this.loaded;
    return this.thread.call((tasks) => tasks.contour(job, this.cancelled));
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
