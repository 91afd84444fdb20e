import { join } from 'node:path';
import { InputError } from '../../app/errors';
import type { Volume } from '../../app/imaging/grid';
import { ORGANS, type Organ } from '../../app/structures/organs';
import { rasterise } from '../../app/structures/rasterise';
import type { Structure } from '../../app/structures/structure';
import { labelFrom, type CaseList, type Label, type LabelSource } from '../../app/training/labelled-case';
import { openInput, openStructures } from '../files/open-input';
import { maskWhere, readLabelVolume, type Candidate, type Reading } from './candidate';

async function readListed(archive: string, { ct, organs, scoredAgainst }: CaseList['cases'][number]): Promise<Reading> {
  const input = await openInput(join(archive, ct));
  const { grid } = input.scan;
  const [structureFiles, labelFiles] = [new Map<string, Structure[]>(), new Map<string, Int16Array>()];

  function maskOf(source: LabelSource): Volume<Uint8Array> {
    const path = join(archive, source.file);
    if ('label' in source) {
      const values = labelFiles.get(path) ?? readLabelVolume(path, grid);
      labelFiles.set(path, values);
      return maskWhere(values, grid, source.label);
    }
    const structures = structureFiles.get(path) ?? openStructures(path, input).structures;
    structureFiles.set(path, structures);
    const structure = structures.find(({ name }) => name === source.roi);
    if (!structure) throw new InputError(`${path}: it has no structure named ${source.roi}. Correct the case list.`);
    return rasterise(structure.slices, grid);
  }

  const labelsOf = (sources: typeof organs = {}): Map<Organ, Label> =>
    new Map(
      ORGANS.flatMap((organ) => {
        const source = sources[organ];
        return source ? [[organ, labelFrom(organ, maskOf(source), { ...source, isContoured: 'roi' in source })]] : [];
      }),
    );
  return {
    scan: input.scan,
    labels: labelsOf(organs),
    references: labelsOf(scoredAgainst),
    sources: Object.fromEntries(
      Object.entries(organs).map(([organ, source]) => [organ, 'roi' in source ? source.roi : String(source.label)]),
    ),
    unsure: {},
    notes: [],
  };
}

export function listedCases(archive: string, { cases }: CaseList): Candidate[] {
  return cases.map((entry) => ({
    name: entry.name,
    patient: entry.patient ?? entry.name,
    weight: entry.weight,
    read: () => readListed(archive, entry),
  }));
}
