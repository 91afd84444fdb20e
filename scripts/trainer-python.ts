import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, run } from './run';

/** A Python of our own with the trainer's requirements, set up on first use. */
export function trainerPython(requirements = 'resources/trainer/requirements.txt'): string {
  const folder = join(cacheFolder, 'trainer');
  const isWindows = process.platform === 'win32';
  const python = join(folder, isWindows ? 'Scripts/python.exe' : 'bin/python');
  if (!existsSync(python)) run(isWindows ? 'python' : 'python3', ['-m', 'venv', folder]);
  run(python, ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', '-r', requirements]);
  return python;
}
