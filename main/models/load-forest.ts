import type { Engine } from '../../app/engines/engine';
import { forestEngine } from '../../app/engines/forest/engine';
import { forestPool } from '../worker/thread-pool';
import { readForestFolder } from './forest-folder';

export function loadForest(folder: string, workers: number): Engine {
  // The threads start while the model is read.
  const pool = forestPool(workers);
  const { model, version } = readForestFolder(folder);
  return forestEngine(model, version, pool);
}
