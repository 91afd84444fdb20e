import { electronProgram } from './electron-runtime';
import { isRoot, run } from './run';

// Chromium refuses to start its sandbox as root.
run(electronProgram(), ['.', ...(isRoot ? ['--no-sandbox'] : []), ...process.argv.slice(2)]);
