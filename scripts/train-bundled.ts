import { cpSync } from 'node:fs';
import { basename } from 'node:path';
import { run } from './run';
import { trainerPython } from './trainer-python';

// Rebuilds the bundled model: first without pelvicref-005, to score it, and then on from those weights with every case.
const archive = process.argv.at(2) ?? process.env.TRIGONE_DATA;
if (!archive) {
  console.error('Give the data folder: npm run train:bundled -- DATA');
  process.exit(2);
}
const train = [
  'out/main/cli.js',
  'train',
  archive,
  '--cases',
  'resources/training/cases.json',
  '--python',
  trainerPython(),
];
run(process.execPath, [...train, '--out', 'work/held-out', '--leave-out', 'pelvicref-005']);
run(process.execPath, [...train, '--out', 'work/all', '--from', 'work/held-out']);
cpSync('work/all', 'resources/models/curve', { recursive: true, filter: (path) => basename(path) !== 'training' });
