import { createHash } from 'node:crypto';
import type { Scan } from '../../app/imaging/scan';

export const sha256 = (bytes: Uint8Array | string): string => createHash('sha256').update(bytes).digest('hex');

export const hashOf = (...parts: unknown[]): string => sha256(JSON.stringify(parts)).slice(0, 24);

/** Tells a scan by its voxels alone, in any file format. It names no one, and matches only for whoever has the scan. */
export const fingerprintOf = ({ data }: Scan): string => sha256(new Uint8Array(data.buffer)).slice(0, 16);
