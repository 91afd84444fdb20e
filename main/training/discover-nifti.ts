import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../app/errors';
import { ORGANS } from '../../app/structures/organs';
import { pairNifti, stemOf, type NiftiPair } from '../../app/training/nifti-pairs';
import { matchOrgans, type Mapping } from '../../app/training/roi-mapping';
import { liesLikeAPelvis } from '../../app/training/sided-labels';
import { readJsonFile } from '../files/json-file';
import { openInput } from '../files/open-input';
import { maskWhere, readLabelVolume, readingOf, type Discovery, type Reading } from './candidate';

const datasetSchema = z.object({ labels: z.record(z.string(), z.unknown()) });
const OWN_NUMBERS = new Map(ORGANS.map((organ, i) => [organ, i + 1]));

/** From the `dataset.json` of nnU-Net, which gives numbers by name, or of the Decathlon, which gives names by number. */
function statedNumbers(labelFile: string): Map<string, number> | undefined {
  const path = join(dirname(labelFile), '..', 'dataset.json');
  if (!existsSync(path)) return undefined;
  return new Map(
    Object.entries(readJsonFile(path, datasetSchema).labels).map(([key, value]) =>
      /^\d+$/.test(key) ? [String(value), Number(key)] : [key, Number(value)],
    ),
  );
}

async function readPair(root: string, { ct, labels, masks }: NiftiPair, mapping: Mapping): Promise<Reading> {
  const { scan } = await openInput(join(root, ct));
  const { grid } = scan;
  if (labels === undefined) {
    const fileOf = (name: string): string => join(root, masks.find((path) => stemOf(path) === name) ?? '');
    return readingOf(scan, matchOrgans(masks.map(stemOf), mapping), (name) =>
      maskWhere(readLabelVolume(fileOf(name), grid), grid),
    );
  }
  const mapped = Object.values(mapping)
    .flat()
    .filter((source) => typeof source === 'number');
  const stated =
    mapped.length > 0 ? new Map(mapped.map((label) => [String(label), label])) : statedNumbers(join(root, labels));
  const numbers: ReadonlyMap<string, number> = stated ?? OWN_NUMBERS;
  const values = readLabelVolume(join(root, labels), grid);
  const reading = readingOf(scan, matchOrgans([...numbers.keys()], mapping), (name) =>
    maskWhere(values, grid, numbers.get(name)),
  );
  const organs = new Map([...reading.labels].map(([organ, { mask }]) => [organ, mask]));
  if (!stated && (organs.size < 2 || !liesLikeAPelvis(organs, grid))) {
    throw new InputError(
      `${labels}: labels 1 to 5 do not lie as prostate, bladder, rectum and femurs do. Give the numbers in a --mapping file.`,
    );
  }
  return reading;
}

export function discoverNifti(root: string, paths: readonly string[], mapping: Mapping): Discovery {
  const { pairs, unpaired } = pairNifti(paths.map((path) => relative(root, path).replaceAll('\\', '/')));
  return {
    candidates: pairs.map((pair) => ({
      name: pair.ct,
      patient: pair.ct,
      weight: 1,
      read: () => readPair(root, pair, mapping),
    })),
    skipped: unpaired.map((name) => ({ name, reason: 'it is not one of a CT and its labels' })),
  };
}
