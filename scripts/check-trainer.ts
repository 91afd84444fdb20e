import { run } from './run';
import { trainerPython } from './trainer-python';

const python = trainerPython();
run(python, [
  '-m',
  'pip',
  'install',
  '--quiet',
  '--disable-pip-version-check',
  '-r',
  'resources/trainer/requirements-dev.txt',
]);
for (const check of [['ruff', 'check'], ['ruff', 'format', '--check'], ['mypy']])
  run(python, ['-m', ...check, '.'], { cwd: 'resources/trainer' });
run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', 'tests/cli/train.test.ts', '-t', 'curve model'], {
  env: { ...process.env, TRIGONE_PYTHON: python },
});
