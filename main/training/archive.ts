import { groupBy, plural } from '../../app/collections';
import { InputError } from '../../app/errors';
import { findComponents } from '../../app/imaging/components';
import { FEMURS, ORGANS, type Organ } from '../../app/structures/organs';
import { caseListSchema, type CaseList, type LabelledCase } from '../../app/training/labelled-case';
import { mappingSchema } from '../../app/training/roi-mapping';
import { explain } from '../files/explain';
import { fingerprintOf } from '../files/hash';
import { listInputFiles } from '../files/input-files';
import { readJsonFile } from '../files/json-file';
import { isNiftiPath } from '../files/input-kinds';
import { collectGarbage } from '../worker/collect-garbage';
import type { Candidate, Discovery, Reading, Skipped } from './candidate';
import { discoverDicom } from './discover-dicom';
import { discoverNifti } from './discover-nifti';
import { listedCases } from './listed-cases';

export interface ArchiveOptions {
  /** A case list, instead of searching the archive. */
  readonly cases?: string;
  readonly mapping?: string;
  /** Read only these patients. */
  readonly only?: readonly string[];
}

/** A case that has been read once, and is known to be usable. */
export interface ArchiveCase extends Candidate, Pick<Reading, 'sources' | 'notes'> {
  readonly fingerprint: string;
  readonly labelledCc: readonly number[];
  readonly femurLengthsMm: readonly number[];
}

export interface Archive {
  readonly cases: readonly ArchiveCase[];
  readonly skipped: readonly Skipped[];
  /** For each organ, and each case that lacks it, the names that might be it. */
  readonly unsure: Partial<Record<Organ, string[][]>>;
  readonly list?: CaseList;
}

const MOST_ARCHIVE_FILES = 2_000_000;
const MOST_NAMES_SHOWN = 8;

function discover(root: string, mappingFile: string | undefined): Discovery {
  const mapping = mappingFile === undefined ? {} : readJsonFile(mappingFile, mappingSchema);
  const files = listInputFiles([root], MOST_ARCHIVE_FILES);
  const found = [
    discoverDicom(
      root,
      files.filter(({ name }) => !isNiftiPath(name)),
      mapping,
    ),
    discoverNifti(root, files.map(({ name }) => name).filter(isNiftiPath), mapping),
  ];
  return { candidates: found.flatMap((each) => each.candidates), skipped: found.flatMap((each) => each.skipped) };
}

/** Every scan of the patients that these cases or patient IDs name. */
export function casesOfPatients<T extends Candidate>(
  cases: readonly T[],
  names: readonly string[],
  option: string,
): T[] {
  const patients = names.map((wanted) => {
    const named = cases.find(({ name, patient }) => name === wanted || patient === wanted);
    if (!named)
      throw new InputError(`The archive has no case ${wanted}. Correct ${option}; train --dry-run lists them.`);
    return named.patient;
  });
  return cases.filter(({ patient }) => patients.includes(patient));
}

/** Frees the scans before this one first. Left to itself, the collector lets dozens pile up. */
function readAlone(candidate: Candidate): Promise<Reading> {
  collectGarbage();
  return candidate.read();
}

function described(candidate: Candidate, { scan, labels, sources, notes }: Reading): ArchiveCase {
  const bodies = new Map([...labels].map(([organ, { mask }]) => [organ, findComponents(mask, 0).at(0)]));
  const femurs = FEMURS.flatMap((organ) => bodies.get(organ)?.box ?? []);
  return {
    ...candidate,
    sources,
    notes,
    fingerprint: fingerprintOf(scan),
    labelledCc: ORGANS.map((organ) => bodies.get(organ)?.cc ?? 0),
    femurLengthsMm: femurs.map(({ min, max }) => max[2] - min[2]),
  };
}

/** Finds the cases and reads each once, one at a time. One that cannot be used is skipped, unless a list names it. */
export async function openArchive(
  root: string,
  options: ArchiveOptions,
  report: (line: string) => void,
): Promise<Archive> {
  const list = options.cases === undefined ? undefined : readJsonFile(options.cases, caseListSchema);
  const { candidates, skipped } = list
    ? { candidates: listedCases(root, list), skipped: [] }
    : discover(root, options.mapping);
  const wanted = options.only ? casesOfPatients(candidates, options.only, '--only') : candidates;
  const [cases, unsure] = [new Map<string, ArchiveCase>(), {} as Archive['unsure']];
  for (const [index, candidate] of wanted.entries()) {
    report(`Reading case ${index + 1}/${wanted.length}`);
    try {
      const reading = await readAlone(candidate);
      for (const organ of ORGANS) if (reading.unsure[organ]) (unsure[organ] ??= []).push(reading.unsure[organ]);
      if (reading.labels.size === 0)
        throw new InputError(['none of its structures is named as an organ', ...reading.notes].join('; '));
      const entry = described(candidate, reading);
      const twin = cases.get(entry.fingerprint);
      if (twin) throw new InputError(`${entry.name} is the same scan as ${twin.name}`);
      cases.set(entry.fingerprint, entry);
    } catch (error) {
      if (list) throw error;
      skipped.push({ name: candidate.name, reason: explain(error) });
    }
  }
  return { cases: [...cases.values()], skipped, unsure, list };
}

/** Asks for a mapping wherever names only resemble an organ. Training needs the answer where that is the rule. */
export function questionsOf({ cases, unsure }: Archive): { text: string; blocks: boolean }[] {
  return ORGANS.flatMap((organ) => {
    const near = unsure[organ];
    if (!near) return [];
    const names = [...groupBy(near.flat(), (name) => name)]
      .sort((a, b) => b[1].length - a[1].length)
      .map(([name]) => name);
    const text =
      `No ROI is exactly ${organ} in ${plural(near.length, 'case')}, with ${names.slice(0, MOST_NAMES_SHOWN).join(', ')}. ` +
      `Such names are often another program's output, so they are not used. Give a --mapping file that holds ` +
      `${JSON.stringify({ [organ]: names.slice(0, 1) })} to use one, or ${JSON.stringify({ [organ]: [] })} to use none.`;
    return { text, blocks: near.length > cases.filter(({ sources }) => organ in sources).length };
  });
}

export async function readCase(entry: ArchiveCase): Promise<LabelledCase> {
  const { scan, labels, references } = await readAlone(entry);
  return { name: entry.name, weight: entry.weight, isSynthetic: false, scan, labels, references };
}

/** Patients in an order that is fixed, and that owes nothing to their names or dates. */
export function shuffledPatients(cases: readonly ArchiveCase[]): ArchiveCase[][] {
  return [...groupBy(cases, ({ patient }) => patient).values()].sort((a, b) =>
    a[0].fingerprint.localeCompare(b[0].fingerprint),
  );
}
