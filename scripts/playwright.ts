import { spawnSync } from 'node:child_process';
import { electronProgram } from './electron-runtime';
import { requireDebianPackages, run } from './run';

// Runs Playwright with Electron ready, and with a virtual screen where there is no real one.
electronProgram();
const command = [process.execPath, 'node_modules/@playwright/test/cli.js', 'test', ...process.argv.slice(2)];
if (process.platform === 'linux' && !process.env.DISPLAY) {
  if (spawnSync('xvfb-run', ['--help']).error) requireDebianPackages(['xvfb', 'xauth']);
  command.unshift('xvfb-run', '-a', '-s', '-screen 0 3840x2160x24');
}
run(command[0], command.slice(1));
