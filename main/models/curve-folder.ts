import { join } from 'node:path';
import { NETWORK_NAMES, manifestSchema, type Manifest, type NetworkName } from '../../app/engines/curve/manifest';
import { readJsonFile } from '../files/json-file';
import { manifestPath, readChecked } from './model-folder';

export const networkFile = (name: NetworkName): string => `${name}.onnx`;

export function byNetwork<T>(value: (name: NetworkName) => T): Record<NetworkName, T> {
  return Object.fromEntries(NETWORK_NAMES.map((name) => [name, value(name)])) as Record<NetworkName, T>;
}

export function readCurveFolder(folder: string): { manifest: Manifest; weights: Record<NetworkName, Uint8Array> } {
  const manifest = readJsonFile(manifestPath(folder), manifestSchema);
  return {
    manifest,
    weights: byNetwork((name) => readChecked(join(folder, networkFile(name)), manifest.sha256[name])),
  };
}
