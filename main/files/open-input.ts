import { readFileSync, statSync } from 'node:fs';
import { catalogue, chooseSeries, type InputFile } from '../../app/dicom/catalogue';
import type { SeriesGeometry } from '../../app/dicom/identity';
import { readRtstruct, type StructureSet } from '../../app/dicom/rtstruct-reader';
import { assembleSeries, type CtSeries } from '../../app/dicom/series';
import { InputError } from '../../app/errors';
import { readNifti, type NiftiLayout } from '../../app/imaging/nifti';
import type { Scan } from '../../app/imaging/scan';
import { listInputFiles } from './input-files';

export type OpenedInput = { readonly warnings: readonly string[] } & (
  | (CtSeries & { readonly format: 'dicom'; readonly structureSets?: readonly InputFile[] })
  | { readonly format: 'nifti'; readonly scan: Scan; readonly layout: NiftiLayout }
);

export const isNiftiPath = (path: string): boolean => /\.nii(\.gz)?$/i.test(path);

/** Opens the CT in a folder, a zip, a DICOM file or a NIfTI file. */
export function openInput(path: string, seriesUid?: string): OpenedInput {
  if (isNiftiPath(path)) return { format: 'nifti', warnings: [], ...readNifti(path, readFileSync(path)) };
  const found = catalogue(listInputFiles(path));
  return {
    format: 'dicom',
    structureSets: found.structureSets,
    ...assembleSeries(chooseSeries(path, found, seriesUid)),
  };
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
  for (const file of input.structureSets ?? []) {
    try {
      result.found.push({ name: file.name, ...readRtstruct(file.name, file.read(), input) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      result.refusals.push(error.message);
    }
  }
  return result;
}
