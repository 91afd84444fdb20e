import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';

/** Built modules lie in out/main. */
export const resourcePath = (relative: string): string =>
  fileURLToPath(new URL(`../../resources/${relative}`, import.meta.url));

export const BUNDLED_MODEL = resourcePath('models');

/** More threads than this gain little, and each costs memory. */
export const DEFAULT_WORKERS = Math.min(availableParallelism(), 8);
