import type { AutoContours } from '../../app/engines/auto-contour';
import type { Progress } from '../../app/engines/engine';
import type { Scan } from '../../app/imaging/scan';
import type { Device } from '../models/device-choice';
import type { EngineTasks } from './engine-worker';
import { Thread } from './thread';

/** Auto-contouring in a worker thread, one scan at a time. The model starts loading at once. */
export class Contourer {
  /** The name of what runs the networks, once the model is loaded. */
  readonly device: Promise<string>;
  private readonly thread = new Thread<EngineTasks>('./engine-worker.js');
  private readonly cancelled = new Int32Array(new SharedArrayBuffer(4));
  private onProgress?: Progress;

  constructor(modelFolder: string, device: Device) {
    this.device = this.thread.call((tasks) => tasks.load(modelFolder, device));
    // A failure to load is reported by whoever first needs the model.
    this.device.catch(() => undefined);
    this.thread.worker.on('message', ({ progress }: { progress?: { fraction: number; step: string } }) => {
      if (progress) this.onProgress?.(progress.fraction, progress.step);
    });
  }

  get isAlive(): boolean {
    return this.thread.isAlive;
  }

  async contour(name: string, scan: Scan, sex: string, onProgress?: Progress): Promise<AutoContours> {
    Atomics.store(this.cancelled, 0, 0);
    this.onProgress = onProgress;
    await this.device;
    return this.thread.call((tasks) => tasks.contour(name, scan, sex, this.cancelled));
  }

  cancel(): void {
    Atomics.store(this.cancelled, 0, 1);
  }

  async close(): Promise<void> {
    this.cancel();
    await this.thread.close();
  }
}
