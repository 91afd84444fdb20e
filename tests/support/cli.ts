import { spawnSync } from 'node:child_process';

export function trigone(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['out/main/cli.js', ...args], { encoding: 'utf8' });
  return { status, stdout, stderr };
}

export function trigoneJson(...args) {
  const { status, stdout, stderr } = trigone(...args, '--json');
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

export const hasProgram = (name) => !spawnSync(name, ['--version']).error;
