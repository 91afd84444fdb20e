import { gzipSync } from 'node:zlib';
import type { SeriesGeometry } from '../../app/dicom/identity';
import { writeRtstruct, type ExportOptions } from '../../app/dicom/rtstruct-writer';
import { planeOf, voxelCount, type Grid } from '../../app/imaging/grid';
import { writeNifti, type NiftiLayout } from '../../app/imaging/nifti';
import { freeName } from '../../app/structures/names';
import { ORGANS } from '../../app/structures/organs';
import { fillOutline, rasterise } from '../../app/structures/rasterise';
import type { Structure } from '../../app/structures/structure';
import { safeFileName, writeFiles } from './output';

export type Destination =
  | ({ readonly format: 'dicom' } & SeriesGeometry)
  | { readonly format: 'nifti'; readonly scan: SeriesGeometry['scan']; readonly layout: NiftiLayout };

const labelOf = ({ name }: Structure): number => ORGANS.findIndex((organ) => organ === name) + 1;

/** Labels cannot overlap, so any other structure gets a mask file of its own, if `masksToo`. */
function* niftiFiles(
  path: string,
  structures: readonly Structure[],
  grid: Grid,
  layout: NiftiLayout,
  masksToo: boolean,
): Generator<[string, Uint8Array]> {
  const encode = (data: Uint8Array): Uint8Array => {
    const bytes = writeNifti({ grid, data }, layout);
    return /\.gz$/i.test(path) ? gzipSync(bytes, { level: 1 }) : bytes;
  };
  const labels = { grid, data: new Uint8Array(voxelCount(grid)) };
  for (const organ of structures.filter(labelOf).sort((a, b) => labelOf(b) - labelOf(a))) {
    for (const [slice, outline] of organ.slices) fillOutline(outline, grid, planeOf(labels, slice), labelOf(organ));
  }
  yield [path, encode(labels.data)];
  const names: string[] = [];
  for (const { name, slices } of masksToo
    ? structures.filter((structure) => structure.slices.size > 0 && !labelOf(structure))
    : []) {
    const suffix = freeName(safeFileName(name), names);
    names.push(suffix);
    yield [
      `${path.replace(/\.nii(\.gz)?$/i, '')}.${suffix}.nii${/\.gz$/i.test(path) ? '.gz' : ''}`,
      encode(rasterise(slices, grid).data),
    ];
  }
}

/** An RTSTRUCT for a DICOM CT; labels on the input's own voxels for a NIfTI one. Returns warnings. */
export function saveStructures(
  path: string,
  structures: readonly Structure[],
  to: Destination,
  options: ExportOptions & { masksToo?: boolean } = {},
): string[] {
  if (to.format === 'nifti') {
    writeFiles(niftiFiles(path, structures, to.scan.grid, to.layout, options.masksToo ?? false));
    return [];
  }
  const { bytes, warnings } = writeRtstruct(structures, to, options);
  writeFiles([[path, bytes]]);
  return warnings;
}
