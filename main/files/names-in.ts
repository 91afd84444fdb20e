import { existsSync, readdirSync } from 'node:fs';

/** A folder that has not been made yet holds nothing. */
export const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);
