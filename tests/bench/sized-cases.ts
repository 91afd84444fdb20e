import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const data = process.env.TRIGONE_DATA;

/** Slice counts, and the millimetres between slices. */
export const SIZES = [
  [40, 5],
  [150, 3],
  [1500, 0.3],
];
export const STRUCTURE_COUNTS = [5, 100];

/** `pelvicref-002` on so many slices, written once under work/. `folder` holds `ct` and the five organs. */
export function sizedCase(slices, stepMm) {
  const root = resolve('work/sized', `${slices}x${stepMm}`);
  const folder = join(root, String(slices));
  // In a process of its own, so that this one stays small and starts the timed ones quickly.
  const script = ['node_modules/tsx/dist/cli.mjs', 'tests/bench/write-sized-case.ts'];
  if (!existsSync(join(folder, 'RS.dcm'))) execFileSync(process.execPath, [...script, folder, slices, stepMm]);
  return { folder, ct: join(folder, 'CT'), structures: (count) => join(root, `RS${count}.dcm`) };
}
