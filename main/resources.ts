import { fileURLToPath } from 'node:url';

/** Built modules lie in out/main. */
export const resourcePath = (relative: string): string =>
  fileURLToPath(new URL(`../../resources/${relative}`, import.meta.url));

export const bundledModel = (): string => resourcePath('models/curve');
