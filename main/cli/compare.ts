import { InputError } from '../../app/errors';
import { compareStructures, type Metrics } from '../../app/review/metrics';
import { counterpartOf } from '../../app/review/pairing';
import { ORGANS, standardNameOf } from '../../app/structures/organs';
import type { Slices, Structure } from '../../app/structures/structure';
import type { OpenedInput } from '../files/input-kinds';
import { openInput, openStructures } from '../files/open-input';
import { printJson, printTable, warn } from './report';

export interface CompareOptions {
  readonly series?: string;
  readonly referenceNames?: readonly string[];
  readonly testNames?: readonly string[];
  readonly tolerance: number;
  readonly json?: boolean;
}

const COLUMNS: readonly (readonly [field: keyof Metrics, key: string, heading: string, decimals: number])[] = [
  ['dice', 'dice', 'Dice', 3],
  ['asdMm', 'asd_mm', 'ASD mm', 2],
  ['sensitivity', 'sensitivity', 'Sens', 3],
  ['ppv', 'ppv', 'PPV', 3],
  ['hd95Mm', 'hd95_mm', 'HD95 mm', 1],
  ['surfaceDice', 'surface_dice', 'Surf Dice', 3],
  ['addedPathMm', 'added_path_mm', 'Added path mm', 0],
  ['referenceCc', 'reference_cc', 'Ref cc', 1],
  ['testCc', 'test_cc', 'Test cc', 1],
];

/** The file's outlined structures, under the organs' names where the user has listed them. */
function readNamed(path: string, input: OpenedInput, organNames?: readonly string[]): Structure[] {
  const { structures, warnings } = openStructures(path, input);
  warn(warnings);
  if (!organNames) return structures.filter(({ slices, marks }) => slices.size > 0 || marks.length === 0);
  return organNames.map((name, i) => {
    const structure = structures.find((candidate) => candidate.name === name);
    if (structure) return { ...structure, name: ORGANS[i] };
    throw new InputError(
      `${path}: it has no structure named ${name}. It has ${structures.map((other) => other.name).join(', ')}.`,
    );
  });
}

export async function compare(
  path: string,
  referencePath: string,
  testPath: string,
  options: CompareOptions,
): Promise<void> {
  const input = await openInput(path, options.series);
  warn(input.warnings);
  const reference = readNamed(referencePath, input, options.referenceNames);
  const test = readNamed(testPath, input, options.testNames);
  const rows = reference.flatMap((wanted) => {
    const standard = standardNameOf(wanted.name);
    const name = standard && counterpartOf(standard, reference) === wanted ? standard : wanted.name;
    // An organ that the test lacks scores nothing, instead of dropping out of the table.
    const missing = ORGANS.some((organ) => organ === name) ? new Map() : undefined;
    const got: Slices | undefined = counterpartOf(wanted.name, test)?.slices ?? missing;
    if (!got || wanted.slices.size === 0) return [];
    return [{ name, metrics: compareStructures(wanted.slices, got, input.scan.grid, options.tolerance) }];
  });
  if (rows.length === 0) {
    throw new InputError(
      `${referencePath}: no structure's name matches one in ${testPath}. Pair them with --reference-names and --test-names.`,
    );
  }
  if (options.json) {
    printJson(
      Object.fromEntries(
        rows.map(({ name, metrics }) => [
          name,
          Object.fromEntries(COLUMNS.map(([field, key]) => [key, metrics[field]])),
        ]),
      ),
    );
    return;
  }
  printTable([
    ['Structure', ...COLUMNS.map(([, , heading]) => heading)],
    ...rows.map(({ name, metrics }) => [
      name,
      ...COLUMNS.map(([field, , , decimals]) =>
        Number.isFinite(metrics[field]) ? metrics[field].toFixed(decimals) : '-',
      ),
    ]),
  ]);
}
