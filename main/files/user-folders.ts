import { homedir } from 'node:os';
import { join } from 'node:path';

export interface UserFolders {
  readonly settings: string;
  readonly models: string;
  readonly store: string;
}

/** Where Electron puts `userData`, so that the command line and the window share it. */
export function defaultUserData(): string {
  const { APPDATA = '', XDG_CONFIG_HOME = join(homedir(), '.config') } = process.env;
  const bases: Partial<Record<string, string>> = {
    win32: APPDATA,
    darwin: join(homedir(), 'Library', 'Application Support'),
  };
  return join(bases[process.platform] ?? XDG_CONFIG_HOME, 'Trigone');
}

export function userFolders(userData: string): UserFolders {
  // Windows copies a roaming profile to a server, and patient data must stay on the machine.
  const { APPDATA, LOCALAPPDATA } = process.env;
  const local =
    APPDATA && LOCALAPPDATA && userData.startsWith(APPDATA) ? LOCALAPPDATA + userData.slice(APPDATA.length) : userData;
  return { settings: join(userData, 'settings.json'), models: join(local, 'models'), store: join(local, 'store') };
}
