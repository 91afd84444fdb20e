import { cpSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { run } from './run';
import { trainerPython } from './trainer-python';

// Rebuilds the bundled models: first without pelvicref-005, to score them, and then with every case.
const [archive = process.env.TRIGONE_DATA, only]: (string | undefined)[] = process.argv.slice(2);
if (!archive) {
  console.error('Give the data folder: npm run train:bundled -- DATA [curve|forest]');
  process.exit(2);
}
for (const engine of only ? [only] : ['curve', 'forest']) {
  const [heldOut, all, bundled] = [`work/held-out-${engine}`, `work/all-${engine}`, `resources/models/${engine}`];
  const train = ['out/main/cli.js', 'train', archive, '--engine', engine, '--cases', 'resources/training/cases.json'];
  if (engine === 'curve') train.push('--python', trainerPython());
  run(process.execPath, [...train, '--out', heldOut, '--leave-out', 'pelvicref-005']);
  run(process.execPath, [...train, '--out', all, ...(engine === 'curve' ? ['--from', heldOut] : [])]);
  rmSync(bundled, { recursive: true, force: true });
  cpSync(all, bundled, { recursive: true, filter: (path) => basename(path) !== 'training' });
}
