import { spawn } from 'node:child_process';
import { InputError } from '../../app/errors';
import { resourcePath } from '../resources';

const STAGES = ['coarse', 'fine'];

/** Keeps glibc from returning each step's tensors to the kernel, which costs a third of the time. */
const KEEP_MEMORY = { MALLOC_MMAP_THRESHOLD_: '1000000000', MALLOC_TRIM_THRESHOLD_: '2000000000' };

/** Runs both stages of resources/trainer side by side, since neither needs the other. A failure stops both. */
export async function runTrainer(
  python: string,
  folder: string,
  start: string | undefined,
  workers: number,
): Promise<void> {
  const threads = String(Math.max(1, workers >> 1));
  const stop = new AbortController();
  const run = (stage: string): Promise<void> =>
    new Promise((resolve, reject) => {
      const args = [
        '-B',
        resourcePath('trainer/train.py'),
        stage,
        folder,
        '--threads',
        threads,
        ...(start ? ['--start', start] : []),
      ];
      const child = spawn(python, args, {
        stdio: ['ignore', 2, 2],
        env: { ...process.env, ...KEEP_MEMORY },
        signal: stop.signal,
      });
      const failed = (cause: string): void => {
        reject(
          new InputError(
            `${python}: the trainer failed (${cause}). Give --python a Python with resources/trainer/requirements.txt installed.`,
          ),
        );
      };
      child.on('error', (error) => failed(error.message));
      child.on('exit', (code) => (code === 0 ? resolve() : failed(`exit status ${String(code)}`)));
    });
  try {
    await Promise.all(STAGES.map(run));
  } finally {
    stop.abort();
  }
}
