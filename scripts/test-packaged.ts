import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FuseV1Options, FuseVersion, flipFuses } from '@electron/fuses';
import { run } from './run';

// Runs the end-to-end jobs on the packaged app in dist/, unpacked or copied away from the checkout.
const PROGRAMS: Partial<Record<string, string>> = {
  win32: 'Trigone.exe',
  darwin: 'Trigone.app/Contents/MacOS/Trigone',
};
const [archive, unpacked] = [/\.tar\.gz$/, /^mac|-unpacked$/].map((pattern) =>
  readdirSync('dist').find((name) => pattern.test(name)),
);
if (!unpacked) throw new Error('dist/ holds no app. Run npm run package first.');
const folder = mkdtempSync(join(tmpdir(), 'trigone-packaged-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
if (archive) run('tar', ['-xzf', join('dist', archive), '-C', folder, '--strip-components=1']);
else cpSync(join('dist', unpacked), folder, { recursive: true, verbatimSymlinks: true });
const program = join(folder, PROGRAMS[process.platform] ?? 'trigone');

// Playwright drives an app through the inspector, which the package shuts off. The copy differs in this fuse alone.
await flipFuses(program, {
  version: FuseVersion.V1,
  resetAdHocDarwinSignature: process.platform === 'darwin',
  [FuseV1Options.EnableNodeCliInspectArguments]: true,
});
const tests = process.argv.length > 2 ? process.argv.slice(2) : ['main-job', 'review'];
run(process.execPath, ['node_modules/tsx/dist/cli.mjs', 'scripts/playwright.ts', '--project=e2e', ...tests], {
  env: { ...process.env, TRIGONE_APP: program },
});
