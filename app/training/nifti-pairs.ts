import { groupBy } from '../collections';

/** A CT with its labels. Paths use forward slashes. */
export interface NiftiPair {
  readonly ct: string;
  /** One file of numbered labels. */
  readonly labels?: string;
  /** Files that each hold one structure, and bear its name. */
  readonly masks: readonly string[];
}

const CT_WORD = /^(ct|img|imaging|images?(tr|ts|va)?|volumes?|0000)$/;
const LABEL_WORD = /^(gt|segs?|segmentations?|masks?|labels?(tr|ts|va)?)$/;

export const stemOf = (path: string): string => path.replace(/^.*\/|\.nii(\.gz)?$/gi, '');
const folderOf = (path: string): string => path.replace(/[^/]*$/, '');
const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .split(/[\s/_.-]+/)
    .filter(Boolean);
const keyOf = (path: string): string =>
  wordsOf(folderOf(path) + stemOf(path))
    .filter((word) => !CT_WORD.test(word) && !LABEL_WORD.test(word))
    .join();
const isLabel = (path: string): boolean =>
  wordsOf(`${folderOf(path).split('/').at(-2) ?? ''} ${stemOf(path)}`).some((word) => LABEL_WORD.test(word));

/**
 * A CT and its labels have the same path but for words such as `ct`, `imagesTr` and `labels`. A CT that has only such a
 * name, as `ct.nii.gz` does, also owns the other files in its folder and one below.
 */
export function pairNifti(paths: readonly string[]): { pairs: NiftiPair[]; unpaired: string[] } {
  const byFolder = groupBy(paths, folderOf);
  const byParent = groupBy(paths, (path) => folderOf(folderOf(path).slice(0, -1)));
  const ownsFolder = (path: string): boolean => wordsOf(stemOf(path)).every((word) => CT_WORD.test(word));
  const pairs = [...groupBy(paths, keyOf).values()].flatMap((group): NiftiPair[] => {
    const [cts, labels] = [group.filter((path) => !isLabel(path)), group.filter(isLabel)];
    const [ct] = cts;
    if (cts.length !== 1 || labels.length > 1) return [];
    const below = (byParent.get(folderOf(ct)) ?? []).filter((path) => !byFolder.get(folderOf(path))?.some(ownsFolder));
    const around = ownsFolder(ct) ? [...(byFolder.get(folderOf(ct)) ?? []), ...below] : [];
    const masks = around.filter((path) => !group.includes(path));
    return labels.length + masks.length > 0 ? [{ ct, labels: labels.at(0), masks }] : [];
  });
  const used = new Set(pairs.flatMap(({ ct, labels, masks }) => [ct, labels, ...masks]));
  return { pairs, unpaired: paths.filter((path) => !used.has(path)) };
}
