import { wrap } from 'comlink';
import type { GeometryTasks } from './geometry-worker';
import type { SurfaceTask } from './surface-worker';

// Separate threads, so that a preview never queues behind the 3D view.
export const geometry = wrap<GeometryTasks>(
  new Worker(new URL('./geometry-worker.ts', import.meta.url), { type: 'module' }),
);
export const surfaceOf = wrap<SurfaceTask>(
  new Worker(new URL('./surface-worker.ts', import.meta.url), { type: 'module' }),
);

/** Wraps work so that calls made while it runs collapse into one more run. */
export function latestOnly(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let requests = 0;
  async function drain(): Promise<void> {
    for (let served = 0; served !== requests;) {
      served = requests;
      await work();
    }
  }
  return () => {
    requests++;
    return (running ??= drain().finally(() => (running = undefined)));
  };
}
