import { outputOf } from './run';

/** The Python of `trigone setup-trainer`, which needs a build. */
export const trainerPython = (): string => outputOf(process.execPath, ['out/main/cli.js', 'setup-trainer']).trim();
