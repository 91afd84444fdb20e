import { readFileSync, statSync } from 'node:fs';
import { catalogue, chooseSeries, type SeriesListing } from '../../app/dicom/catalogue';
import type { SeriesGeometry } from '../../app/dicom/identity';
import { readRtstruct, type StructureSet } from '../../app/dicom/rtstruct-reader';
import { assembleSeries } from '../../app/dicom/series';
import { InputError } from '../../app/errors';
import { readNifti } from '../../app/imaging/nifti';
import { decompressorFor } from './codecs';
import { listInputFiles } from './input-files';
import { isNiftiPath, type OpenedInput } from './input-kinds';

export async function readSeries(listing: SeriesListing): Promise<OpenedInput & { format: 'dicom' }> {
  return { format: 'dicom', ...assembleSeries(listing, await decompressorFor(listing)) };
}

/** Opens the CT in a folder, a zip, a DICOM file or a NIfTI file. */
export async function openInput(path: string, seriesUid?: string): Promise<OpenedInput> {
  if (isNiftiPath(path)) return { format: 'nifti', warnings: [], ...readNifti(path, readFileSync(path)) };
  const found = catalogue(listInputFiles([path]));
  return { ...(await readSeries(chooseSeries(path, found, seriesUid))), structureSets: found.structureSets };
}

export function readStructureFile(path: string, series: SeriesGeometry | undefined): StructureSet {
  if (!series)
    throw new InputError(`${path}: an RTSTRUCT needs its DICOM CT, not a NIfTI file. Open the DICOM series.`);
  if (statSync(path).isDirectory()) throw new InputError(`${path}: it is a folder. Choose the RTSTRUCT file.`);
  return readRtstruct(path, readFileSync(path), series);
}

export function openStructures(path: string, input: OpenedInput): StructureSet {
  return readStructureFile(path, input.format === 'dicom' ? input : undefined);
}

/** The structure sets that came with the CT, and why any other was refused. */
export function structuresBeside(input: OpenedInput): {
  found: (StructureSet & { name: string })[];
  refusals: string[];
} {
  const result: ReturnType<typeof structuresBeside> = { found: [], refusals: [] };
  if (input.format === 'nifti') return result;
  const copies: Uint8Array[] = [];
  for (const file of input.structureSets ?? []) {
    try {
      const bytes = file.read();
      if (!copies.some((copy) => Buffer.compare(copy, bytes) === 0))
        result.found.push({ name: file.name, ...readRtstruct(file.name, bytes, input) });
      copies.push(bytes);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      result.refusals.push(error.message);
    }
  }
  return result;
}
