import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import type { EngineName } from '../app/engines/engine';

/** Built modules lie in out/main. */
export const resourcePath = (relative: string): string =>
  fileURLToPath(new URL(`../../resources/${relative}`, import.meta.url));

export const bundledModel = (engine: EngineName): string => resourcePath(`models/${engine}`);

/** More threads than this gain little, and each costs memory. */
export const DEFAULT_WORKERS = Math.min(availableParallelism(), 8);
