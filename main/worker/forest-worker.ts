import { contourTasks } from '../../app/engines/forest/tasks';
import { fusionTasks } from '../../app/engines/fused/tasks';
import { trainingTasks } from '../../app/training/forest/tasks';
import { readPatient } from '../training/patient-file';
import { serveTasks } from './expose';

const tasks = { ...contourTasks, ...fusionTasks, ...trainingTasks(readPatient) };

export type ForestTasks = typeof tasks;

serveTasks(tasks);
