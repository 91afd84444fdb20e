import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { run } from './run';
import { trainerPython } from './trainer-python';

// Rebuilds the bundled model: three folds that each leave a planning patient out give its scores, and it trains on all.
const archive = process.argv.at(2) ?? process.env.TRIGONE_DATA;
if (!archive) {
  console.error('Give the data folder: npm run train:bundled -- DATA');
  process.exit(2);
}
const options = [
  archive,
  '--cases',
  'resources/training/cases.json',
  '--python',
  trainerPython(),
  ...process.argv.slice(3),
];
const trigone = (command: string, ...args: string[]): void =>
  run(process.execPath, ['out/main/cli.js', command, ...options, ...args]);
const manifestIn = (folder: string): { trainingRuns: { leftOutScores: object }[] } =>
  JSON.parse(readFileSync(`${folder}/manifest.json`, 'utf8')) as ReturnType<typeof manifestIn>;

const planning = ['pelvicref-002', 'pelvicref-005', 'ihero-brto'];
trigone(
  'evaluate',
  '--folds',
  '3',
  '--only',
  ...planning,
  '--engine',
  'fused',
  'curve',
  'forest',
  '--perturb',
  '--out',
  'work/folds',
  '--force',
);
trigone('train', '--out', 'work/bundled');

rmSync('resources/models', { recursive: true });
cpSync('work/bundled', 'resources/models', { recursive: true });
const scores = planning.flatMap((_, fold) =>
  manifestIn(`work/folds/fold-${fold + 1}`).trainingRuns.map((each) => each.leftOutScores),
);
const manifest = {
  ...manifestIn('work/bundled'),
  crossValidation: Object.fromEntries(scores.flatMap((each) => Object.entries(each))),
};
writeFileSync('resources/models/manifest.json', `${JSON.stringify(manifest, null, 2)}\n`);
