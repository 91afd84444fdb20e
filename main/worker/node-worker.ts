import { parentPort } from 'node:worker_threads';
import { DicomNode, type NodeSetup } from '../node/node';
import { echo } from '../node/sender';
import { serveTasks } from './expose';

let node: DicomNode | undefined;

const tasks = {
  async start(setup: NodeSetup): Promise<void> {
    node = new DicomNode(setup, (line) => parentPort?.postMessage({ line }));
    await node.start();
  },

  async stop(): Promise<void> {
    await node?.close();
    node = undefined;
  },

  echo,
};

export type NodeTasks = typeof tasks;

serveTasks(tasks);
