import { finishOrgan } from './finish';
import { refineMesh } from './refine';
import { seedField } from './seed';

/** The steps of fusing that run in worker threads. */
export const fusionTasks = { seedField, refineMesh, finishOrgan };

export type FusionTasks = typeof fusionTasks;
