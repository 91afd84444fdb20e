import { refineMesh } from './refine';
import { seedField } from './seed';

/** The steps of fusing that run in worker threads. */
export const fusionTasks = { seedField, refineMesh };

export type FusionTasks = typeof fusionTasks;
