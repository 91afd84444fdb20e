import { readFileSync } from 'node:fs';
import { InputError } from '../../app/errors';
import { axesOf, type Grid, type Volume } from '../../app/imaging/grid';
import { readNifti } from '../../app/imaging/nifti';
import type { Scan } from '../../app/imaging/scan';
import { ORGANS, type Organ } from '../../app/structures/organs';
import { labelFrom, type LabelledCase } from '../../app/training/labelled-case';
import type { Match } from '../../app/training/roi-mapping';
import { withSidesByPosition } from '../../app/training/sided-labels';

export interface Reading extends Pick<LabelledCase, 'scan' | 'labels' | 'references'> {
  /** The ROI or label that each organ came from. */
  readonly sources: Partial<Record<Organ, string>>;
  readonly unsure: Match['unsure'];
  readonly notes: readonly string[];
}

/** A CT in an archive. Nothing large is held until it is read. */
export interface Candidate {
  readonly name: string;
  /** The same for every scan of one patient. */
  readonly patient: string;
  readonly weight: number;
  read(): Promise<Reading>;
}

export interface Skipped {
  readonly name: string;
  readonly reason: string;
}

export interface Discovery {
  readonly candidates: Candidate[];
  readonly skipped: Skipped[];
}

export function readLabelVolume(path: string, grid: Grid): Int16Array {
  const labels = readNifti(path, readFileSync(path)).scan;
  const isSame = axesOf(grid).every((axis, a) => {
    const other = axesOf(labels.grid)[a];
    return axis.length === other.length && axis.every((mm, i) => Math.abs(mm - other[i]) < 0.05);
  });
  if (!isSame) throw new InputError(`${path}: its voxels are not the CT's. Resample it to the CT.`);
  return labels.data;
}

/** The voxels that bear `label`, or without it all that bear any. */
export function maskWhere(values: Int16Array, grid: Grid, label?: number): Volume<Uint8Array> {
  const data = new Uint8Array(values.length);
  for (let i = 0; i < data.length; i++) if (label === undefined ? values[i] > 0 : values[i] === label) data[i] = 1;
  return { grid, data };
}

/** The matched organs as labels, with each femur on the side where it lies. An empty mask is no label. */
export function readingOf(
  scan: Scan,
  { found, unsure }: Match,
  maskNamed: (name: string) => Volume<Uint8Array>,
  notes: readonly string[] = [],
): Reading {
  const named = ORGANS.flatMap((organ) =>
    found[organ] === undefined ? [] : [[organ, maskNamed(found[organ])] as const],
  );
  const { masks, from } = withSidesByPosition(new Map(named.filter(([, { data }]) => data.includes(1))), scan.grid);
  const sources = Object.fromEntries([...masks.keys()].map((organ) => [organ, found[from[organ] ?? organ] ?? '']));
  const moved = [...masks.keys()].filter((organ) => (from[organ] ?? organ) !== organ);
  return {
    scan,
    labels: new Map([...masks].map(([organ, mask]) => [organ, labelFrom(organ, mask, { isContoured: true })])),
    sources,
    unsure: Object.fromEntries(Object.entries(unsure).filter(([organ]) => !(organ in sources))),
    notes: [...notes, ...moved.map((organ) => `${sources[organ]} lies on the side of ${organ}, and is used as that`)],
  };
}
