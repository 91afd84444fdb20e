import type { Network, Tensor } from '../../app/engines/engine';
import { InputError } from '../../app/errors';

export const DEVICES = ['auto', 'cpu', 'gpu'] as const;
export type Device = (typeof DEVICES)[number];

export const PROVIDER_NAMES = {
  cpu: 'CPU',
  dml: 'DirectML',
  coreml: 'CoreML',
  cuda: 'CUDA',
  webgpu: 'WebGPU',
} as const;
export type Provider = keyof typeof PROVIDER_NAMES;

export type Probe = (size: 'tiny' | 'full') => Record<string, Tensor>;

export interface Session {
  readonly provider: Provider;
  readonly run: Network;
  release(): Promise<void>;
}

/** Half precision stays well within this; a faulty driver does not. */
const MOST_DISAGREEMENT = 0.02;

/** The CPU needs a few milliseconds for the tiny probe. An emulated GPU needs hundreds, and minutes for the full one. */
const MOST_TINY_MS = 60;

/** The first run is not timed, because it compiles kernels. */
async function trial(
  session: Session,
  probe: Record<string, Tensor>,
  now: () => number,
): Promise<{ output: Float32Array; ms: number }> {
  await session.run(probe);
  const start = now();
  const [output] = await session.run(probe);
  return { output, ms: now() - start };
}

/** The fastest session that agrees with the CPU on the probe. With `gpu` the CPU is only the referee. */
export async function chooseSession(
  device: Device,
  gpus: readonly Provider[],
  open: (provider: Provider) => Promise<Session>,
  probe: Probe,
  now = (): number => performance.now(),
): Promise<Session & { emulated: Provider[] }> {
  const cpu = await open('cpu');
  const [opened, emulated]: [Session[], Provider[]] = [[cpu], []];
  let best: { session: Session; ms: number } | undefined;
  let expected: Awaited<ReturnType<typeof trial>> | undefined;
  for (const provider of device === 'cpu' ? [] : gpus) {
    try {
      const session = await open(provider);
      opened.push(session);
      if (device === 'auto' && (await trial(session, probe('tiny'), now)).ms > MOST_TINY_MS) {
        emulated.push(provider);
        continue;
      }
      expected ??= await trial(cpu, probe('full'), now);
      const { output, ms } = await trial(session, probe('full'), now);
      const agrees = expected.output.every((value, i) => Math.abs(value - output[i]) <= MOST_DISAGREEMENT);
      if (agrees && ms < (best?.ms ?? (device === 'gpu' ? Infinity : expected.ms))) best = { session, ms };
    } catch {
      // A provider without its hardware, its libraries or an operator fails here, and is simply not a candidate.
    }
  }
  const chosen = best?.session ?? (device === 'gpu' ? undefined : cpu);
  for (const session of opened) if (session !== chosen) await session.release();
  if (!chosen) throw new InputError('No GPU was found that runs the model and agrees with the CPU. Use --device cpu.');
  return { ...chosen, emulated };
}
