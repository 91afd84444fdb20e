import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { contourTasks } from '../../app/engines/forest/tasks';
import { trainingTasks } from '../../app/training/forest/tasks';

const tasks = { ...contourTasks, ...trainingTasks };

export type ForestTasks = typeof tasks;

if (parentPort) expose(tasks, nodeEndpoint(parentPort));
