import { existsSync } from 'node:fs';
import ort from 'onnxruntime-node';
import { curveEngine, type CurveModel } from '../../app/engines/curve/engine';
import type { NetworkName } from '../../app/engines/curve/manifest';
import { CLASSES, type Plan } from '../../app/engines/curve/plan';
import type { Engine, Tensor } from '../../app/engines/engine';
import { PROVIDER_NAMES, chooseSession, type Device, type Probe, type Provider, type Session } from './device-choice';
import { byNetwork, readCurveFolder } from './curve-folder';

function presentGpus(): Provider[] {
  const hasNvidia = existsSync('/dev/nvidiactl');
  // On Linux, asking for a provider without its hardware prints native warnings that cannot be silenced.
  const hasVulkan =
    process.platform !== 'linux' || hasNvidia || existsSync('/dev/dri') || 'VK_ICD_FILENAMES' in process.env;
  const isPresent = { dml: true, coreml: true, cuda: hasNvidia, webgpu: hasVulkan };
  const supported = ort.listSupportedBackends().map(({ name }) => name);
  return (['dml', 'coreml', 'cuda', 'webgpu'] as const).filter((name) => isPresent[name] && supported.includes(name));
}

async function openSession(weights: Uint8Array, provider: Provider, threads: number): Promise<Session> {
  const session = await ort.InferenceSession.create(weights, {
    executionProviders: [provider],
    intraOpNumThreads: threads,
    // DirectML forbids memory patterns, and regions of changing size gain nothing from them.
    enableMemPattern: false,
    logSeverityLevel: 4,
    // Idle threads would otherwise spin against the next network's, and against our own work between runs.
    extra: { session: { force_spinning_stop: '1' } },
  });
  return {
    provider,
    async run(inputs) {
      const feeds = Object.entries(inputs).map(
        ([name, { data, shape }]) => [name, new ort.Tensor(data, shape)] as const,
      );
      const outputs = await session.run(Object.fromEntries(feeds));
      return session.outputNames.map((name) => outputs[name].data as Float32Array);
    },
    release: () => session.release(),
  };
}

/** Smooth waves through the range of values, which leave many outputs undecided and so sensitive to error. */
function waves(shape: number[], middle: number, amplitude: number): Tensor {
  const width = shape[shape.length - 1];
  const data = new Float32Array(shape.reduce((a, b) => a * b));
  return { shape, data: data.map((_, i) => middle + amplitude * Math.sin((i % width) / 9) * Math.sin(i / width / 11)) };
}

const coarseProbe: Probe = (size) => {
  const side = size === 'tiny' ? 16 : 64;
  return { hounsfield: waves([1, 1, side, side, side], 100, 300) };
};

const fineProbe =
  (plan: Plan): Probe =>
  (size) => {
    const [batch, side] = size === 'tiny' ? [1, 32] : [4, 96];
    return {
      slices: waves([batch, plan.fine.slices, side, side], 0, 150),
      priors: waves([batch, 2, side, side], 0.5, 0.5),
    };
  };

/** The fine networks share an architecture, so the first one's trial decides for all of them. */
export async function loadNetworks(
  folder: string,
  device: Device,
  threads: number,
): Promise<{ model: CurveModel; device: string }> {
  const { manifest, weights } = readCurveFolder(folder);
  const choose = (name: NetworkName, gpus: Provider[], probe: Probe): ReturnType<typeof chooseSession> =>
    chooseSession(device, gpus, (provider) => openSession(weights[name], provider, threads), probe);
  const coarse = await choose('coarse', presentGpus(), coarseProbe);
  const real = presentGpus().filter((provider) => !coarse.emulated.includes(provider));
  const fine = await choose(CLASSES[0], real, fineProbe(manifest.plan));
  const sessions = new Map<NetworkName, Session>([['coarse', coarse]]);
  for (const kind of CLASSES.slice(1)) sessions.set(kind, await openSession(weights[kind], fine.provider, threads));
  return {
    model: { manifest, networks: byNetwork((name) => (sessions.get(name) ?? fine).run) },
    device: [...new Set([coarse, fine].map(({ provider }) => PROVIDER_NAMES[provider]))].join(' and '),
  };
}

export async function loadCurve(
  folder: string,
  wanted: Device,
  threads: number,
): Promise<{ engine: Engine; device: string }> {
  const { model, device } = await loadNetworks(folder, wanted, threads);
  return { engine: curveEngine(model), device };
}
