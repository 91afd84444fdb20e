import { join } from 'node:path';
import type { Engine } from '../../app/engines/engine';
import { fusedEngine, fusedForestNames } from '../../app/engines/fused/engine';
import { forestPool } from '../worker/thread-pool';
import type { Device } from './device-choice';
import { readForestFolder } from './forest-folder';
import { loadNetworks } from './load-curve';
import { versionOf } from './model-folder';

export async function loadFused(
  folder: string,
  wanted: Device,
  workers: number,
): Promise<{ engine: Engine; device: string }> {
  const { model: curve, device } = await loadNetworks(join(folder, 'curve'), wanted, workers);
  const forest = readForestFolder(join(folder, 'forest'), fusedForestNames);
  const version = versionOf(curve.manifest.version, forest.version);
  return { engine: fusedEngine(curve, forest.model, version, forestPool(workers)), device };
}
