import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../app/errors';
import { resourcePath } from '../resources';
import type { TrainingJob } from './run';

export const STAGES: readonly ('coarse' | 'fine')[] = ['coarse', 'fine'];

/** Keeps glibc from returning each step's tensors to the kernel, which costs a third of the time. */
const KEEP_MEMORY = { MALLOC_MMAP_THRESHOLD_: '1000000000', MALLOC_TRIM_THRESHOLD_: '2000000000' };
const IS_WINDOWS = process.platform === 'win32';
const SYSTEM_PYTHON = IS_WINDOWS ? 'python' : 'python3';
const OWN_FOLDER = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'trigone', 'trainer');
const OWN_PYTHON = join(OWN_FOLDER, IS_WINDOWS ? 'Scripts/python.exe' : 'bin/python');

export const defaultPython = (): string => (existsSync(OWN_PYTHON) ? OWN_PYTHON : SYSTEM_PYTHON);

function runOrRefuse(program: string, args: readonly string[], advice: string): void {
  const { status, error } = spawnSync(program, args, { stdio: ['ignore', 2, 2] });
  if (status !== 0) throw new InputError(`${program}: ${error?.message ?? `exit status ${String(status)}`}. ${advice}`);
}

/** Makes a Python of our own with the trainer's requirements, and gives its path. */
export function setUpTrainer(base = SYSTEM_PYTHON): string {
  const advice = 'It needs Python 3.11 or later, with venv and pip, and a network. Name another with --python.';
  runOrRefuse(base, ['-m', 'venv', OWN_FOLDER], advice);
  const requirements = resourcePath('trainer/requirements.txt');
  runOrRefuse(
    OWN_PYTHON,
    ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', '-r', requirements],
    advice,
  );
  return OWN_PYTHON;
}

/** Fails now, not after the cases have been prepared. */
export function checkPython(python: string): void {
  const lookUp = 'import sys, importlib.util as u; sys.exit(not all(map(u.find_spec, ["torch", "timm", "onnx"])))';
  runOrRefuse(python, ['-c', lookUp], "It lacks the trainer's packages. Run trigone setup-trainer, or give --python.");
}

/** Runs the stages of resources/trainer side by side, since neither needs the other. A failure stops both. */
export async function runTrainer(
  python: string,
  { work, from, workers }: TrainingJob,
  stages: typeof STAGES,
): Promise<void> {
  const threads = String(Math.max(1, Math.floor(workers / stages.length)));
  const stop = new AbortController();
  const run = (stage: string): Promise<void> =>
    new Promise((resolve, reject) => {
      const args = ['-B', resourcePath('trainer/train.py'), stage, work, '--threads', threads];
      const child = spawn(python, [...args, ...(from === undefined ? [] : ['--start', from])], {
        // The trainer ends when this pipe closes, so it never outlives a command that was killed.
        stdio: ['pipe', 2, 2],
        env: { ...process.env, ...KEEP_MEMORY },
        signal: stop.signal,
      });
      const failed = (cause: string): void =>
        reject(
          new InputError(`The trainer failed (${cause}). Mend the cause above, and run the same command to resume.`),
        );
      child.on('error', (error) => failed(error.message));
      child.on('exit', (code) => (code === 0 ? resolve() : failed(`exit status ${String(code)}`)));
    });
  try {
    await Promise.all(stages.map(run));
  } finally {
    stop.abort();
  }
}
