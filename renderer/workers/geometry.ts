import { wrap, type Remote } from 'comlink';
import type { GeometryTasks } from './geometry-worker';

interface Running {
  readonly tasks: Remote<GeometryTasks>;
  readonly waiting: Set<(error: Error) => void>;
}

function launch(): Running {
  const worker = new Worker(new URL('./geometry-worker.ts', import.meta.url), { type: 'module' });
  const waiting = new Set<(error: Error) => void>();
  worker.addEventListener('error', () => {
    running = undefined;
    worker.terminate();
    for (const fail of waiting) fail(new Error('A background task stopped. Nothing was lost; try again.'));
  });
  return { tasks: wrap<GeometryTasks>(worker), waiting };
}

let running: Running | undefined = launch();

/** A worker that dies fails its calls, instead of hanging them, and is replaced. */
export function inGeometryWorker<Result>(task: (tasks: Remote<GeometryTasks>) => Promise<Result>): Promise<Result> {
  const { tasks, waiting } = (running ??= launch());
  return new Promise((resolve, reject) => {
    waiting.add(reject);
    void task(tasks)
      .then(resolve, reject)
      .finally(() => waiting.delete(reject));
  });
}
