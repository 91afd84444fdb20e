import { attemptSend, dropSend, queueSend, waitingSends } from '../node/outbox';
import { deleteCase, saveCase } from '../store/cases';
import { sweep } from '../store/layout';
import { readWorklist } from '../store/worklist';
import { serveTasks } from './expose';

// A thread of its own, so that a save never waits behind an export or a report.
const tasks = { saveCase, deleteCase, readWorklist, sweep, queueSend, waitingSends, attemptSend, dropSend };

export type StoreTasks = typeof tasks;

serveTasks(tasks);
