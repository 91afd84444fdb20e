import { wrap, type Remote } from 'comlink';
import type { GeometryTasks } from './geometry-worker';
import type { SurfaceTask } from './surface-worker';

/** Calls a worker. One that dies fails its calls, instead of hanging them, and is replaced. */
function lasting<T>(start: () => Worker): <Result>(task: (tasks: Remote<T>) => Promise<Result>) => Promise<Result> {
  let running: { tasks: Remote<T>; waiting: Set<(error: Error) => void> } | undefined;
  function launch(): NonNullable<typeof running> {
    const [worker, waiting] = [start(), new Set<(error: Error) => void>()];
    worker.addEventListener('error', () => {
      running = undefined;
      worker.terminate();
      for (const fail of waiting) fail(new Error('A background task stopped. Nothing was lost; try again.'));
    });
    return { tasks: wrap<T>(worker), waiting };
  }
  running = launch();
  return (task) => {
    const { tasks, waiting } = (running ??= launch());
    return new Promise((resolve, reject) => {
      waiting.add(reject);
      void task(tasks)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
  };
}

// Separate threads, so that a preview never queues behind the 3D view.
export const inGeometryWorker = lasting<GeometryTasks>(
  () => new Worker(new URL('./geometry-worker.ts', import.meta.url), { type: 'module' }),
);
export const inSurfaceWorker = lasting<SurfaceTask>(
  () => new Worker(new URL('./surface-worker.ts', import.meta.url), { type: 'module' }),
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
