import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { collectGarbage } from './collect-garbage';

/** Serves a worker's tasks to its `Thread`. */
export function serveTasks(tasks: object): void {
  if (parentPort) expose({ ...tasks, collectGarbage }, nodeEndpoint(parentPort));
}
