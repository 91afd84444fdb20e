import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NETWORK_NAMES, manifestSchema, type Manifest, type NetworkName } from '../../app/engines/curve/manifest';
import { InputError } from '../../app/errors';
import { readJsonFile } from '../files/json-file';

export const sha256 = (bytes: Uint8Array | string): string => createHash('sha256').update(bytes).digest('hex');
export const manifestPath = (folder: string): string => join(folder, 'manifest.json');
export const networkPath = (folder: string, name: NetworkName): string => join(folder, `${name}.onnx`);

export function byNetwork<T>(value: (name: NetworkName) => T): Record<NetworkName, T> {
  return Object.fromEntries(NETWORK_NAMES.map((name) => [name, value(name)])) as Record<NetworkName, T>;
}

export function readModelFolder(folder: string): { manifest: Manifest; weights: Record<NetworkName, Uint8Array> } {
  const manifest = readJsonFile(manifestPath(folder), manifestSchema);
  const weights = byNetwork((name) => {
    const bytes = readFileSync(networkPath(folder, name));
    if (sha256(bytes) === manifest.sha256[name]) return bytes;
    throw new InputError(
      `${networkPath(folder, name)}: the file is damaged or belongs to another model. Copy the model again.`,
    );
  });
  return { manifest, weights };
}
