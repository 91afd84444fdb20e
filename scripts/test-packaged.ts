import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FuseV1Options, FuseVersion, flipFuses } from '@electron/fuses';
import { run } from './run';

// Runs the end-to-end jobs on the packaged app in dist/, copied away from the checkout.
const PROGRAMS: Partial<Record<string, string>> = {
  win32: 'Trigone.exe',
  darwin: 'Trigone.app/Contents/MacOS/Trigone',
};
const unpacked = readdirSync('dist').find((name) => /^mac|-unpacked$/.test(name));
if (!unpacked) throw new Error('dist/ holds no app. Run npm run package first.');
const folder = mkdtempSync(join(tmpdir(), 'trigone-packaged-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
cpSync(join('dist', unpacked), folder, { recursive: true, verbatimSymlinks: true });
const program = join(folder, PROGRAMS[process.platform] ?? 'trigone');

// Playwright drives an app through the inspector, which the package shuts off. The copy differs in this fuse alone.
await flipFuses(program, {
  version: FuseVersion.V1,
  resetAdHocDarwinSignature: process.platform === 'darwin',
  [FuseV1Options.EnableNodeCliInspectArguments]: true,
});
run(
  process.execPath,
  ['node_modules/tsx/dist/cli.mjs', 'scripts/playwright.ts', '--project=e2e', 'main-job', 'review'],
  {
    env: { ...process.env, TRIGONE_APP: program },
  },
);
