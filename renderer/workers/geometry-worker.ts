import { expose } from 'comlink';
import { computePatches } from '../../app/editing/operations';
import { compareStructures } from '../../app/review/metrics';

const tasks = { computePatches, compareStructures };

export type GeometryTasks = typeof tasks;

expose(tasks);
