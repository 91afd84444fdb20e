import type { InputFile } from '../../app/dicom/catalogue';
import type { CtSeries } from '../../app/dicom/series';
import type { NiftiLayout } from '../../app/imaging/nifti';
import type { Scan } from '../../app/imaging/scan';

export type OpenedInput = { readonly warnings: readonly string[]; readonly structureSets?: readonly InputFile[] } & (
  | (CtSeries & { readonly format: 'dicom' })
  | { readonly format: 'nifti'; readonly scan: Scan; readonly layout: NiftiLayout }
);

export const isNiftiPath = (path: string): boolean => /\.nii(\.gz)?$/i.test(path);

/** NIfTI states none. */
export const sexOf = (input: OpenedInput): string => (input.format === 'dicom' ? input.identity.shared.PatientSex : '');
