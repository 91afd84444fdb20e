import { existsSync, renameSync } from 'node:fs';
import { settingsSchema, type Settings } from '../../app/contract/settings';
import { explain } from './explain';
import { readJsonFile } from './json-file';
import { writeFiles } from './output';

/** A file that cannot be read is set aside, not overwritten, since it may hold the user's templates. */
export function readSettings(path: string): { settings: Settings; warnings: string[] } {
  try {
    return { settings: existsSync(path) ? readJsonFile(path, settingsSchema) : settingsSchema.parse({}), warnings: [] };
  } catch (error) {
    const aside = `${path}.${Date.now()}.unreadable`;
    renameSync(path, aside);
    return {
      settings: settingsSchema.parse({}),
      warnings: [`Default settings are in use; yours are kept as ${aside}. ${explain(error)}`],
    };
  }
}

export function writeSettings(path: string, settings: Settings): void {
  writeFiles([[path, JSON.stringify(settings, null, 2)]]);
}
