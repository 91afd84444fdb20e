import { gunzipSync } from 'fflate';
import { NIFTI1, isCompressed, isNIFTI, readHeader } from 'nifti-reader-js';
import { InputError, messageOf } from '../errors';
import { axesOf, cellWidth, evenAxis, type Grid, type Volume } from './grid';
import { orient, toPatient, type Frame, type StoredAxis, type Walk } from './orientation';
import { allocateScan, checkSize, toHounsfield, type Scan } from './scan';
import { dot, scale, unit, vector, type Vec3 } from './vector';

/** How a NIfTI file lays out a grid: voxel steps and first voxel in DICOM patient coordinates. */
export interface NiftiLayout {
  readonly size: Vec3;
  readonly steps: readonly [Vec3, Vec3, Vec3];
  readonly origin: Vec3;
  readonly walk: Walk;
}

const ARRAY_OF_TYPE = new Map<
  number,
  | typeof Uint8Array
  | typeof Int8Array
  | typeof Int16Array
  | typeof Uint16Array
  | typeof Int32Array
  | typeof Uint32Array
  | typeof Float32Array
  | typeof Float64Array
>([
  [NIFTI1.TYPE_UINT8, Uint8Array],
  [NIFTI1.TYPE_INT8, Int8Array],
  [NIFTI1.TYPE_INT16, Int16Array],
  [NIFTI1.TYPE_UINT16, Uint16Array],
  [NIFTI1.TYPE_INT32, Int32Array],
  [NIFTI1.TYPE_UINT32, Uint32Array],
  [NIFTI1.TYPE_FLOAT32, Float32Array],
  [NIFTI1.TYPE_FLOAT64, Float64Array],
]);
const MM_PER_UNIT: Partial<Record<number, number>> = { [NIFTI1.UNITS_METER]: 1000, [NIFTI1.UNITS_MICRON]: 0.001 };
const HEADER_BYTES = 352;

/** NIfTI's axes point right and forward, DICOM's left and back. The swap is its own inverse. */
const swapConvention = ([x, y, z]: Vec3): Vec3 => [-x, -y, z];

/** Calls `each` with where a row begins on the grid, and in the file. */
function visitRows(grid: Grid, { start, strides }: Walk, each: (gridIndex: number, storedIndex: number) => void): void {
  for (let k = 0, index = 0; k < grid.z.length; k++) {
    for (let j = 0; j < grid.y.length; j++, index += grid.x.length)
      each(index, start + k * strides[2] + j * strides[1]);
  }
}

function parse(name: string, bytes: Uint8Array): { header: ReturnType<typeof readHeader>; buffer: ArrayBuffer } {
  try {
    let { buffer } = new Uint8Array(bytes);
    if (isCompressed(buffer)) buffer = gunzipSync(bytes).buffer;
    if (!isNIFTI(buffer)) throw new Error('no NIfTI header');
    return { header: readHeader(buffer), buffer };
  } catch (error) {
    throw new InputError(`${name}: damaged or not NIfTI (${messageOf(error)}). Export it again.`);
  }
}

export function readNifti(name: string, bytes: Uint8Array): { scan: Scan; layout: NiftiLayout } {
  const refuse = (cause: string): never => {
    throw new InputError(`${name}: ${cause}`);
  };
  const { header, buffer } = parse(name, bytes);
  const size = vector((a) => header.dims[a + 1]);
  if (header.dims[0] < 3 || size.some((n) => n < 2) || header.dims.slice(4, header.dims[0] + 1).some((n) => n > 1)) {
    refuse('not a single 3D volume. Export one CT volume.');
  }
  checkSize(name, size);
  if (header.qform_code <= 0 && header.sform_code <= 0) {
    refuse('it states no orientation (no qform or sform), so left and right are unknown. Export it with one.');
  }
  const toMm = MM_PER_UNIT[header.xyzt_units & NIFTI1.SPATIAL_UNITS_MASK] ?? 1;
  const column = (c: number): Vec3 => swapConvention(vector((a) => header.affine[a][c] * toMm));
  const steps = [column(0), column(1), column(2)] as const;
  const origin = column(3);
  if (!steps.every((step, a) => Math.abs(dot(unit(step), unit(steps[(a + 1) % 3]))) < 1e-3)) {
    refuse('its axes are not at right angles, as after a gantry tilt. Resample it to an upright grid.');
  }
  const stored = (a: number): StoredAxis => ({
    direction: unit(steps[a]),
    positionsMm: evenAxis(dot(origin, unit(steps[a])), Math.hypot(...steps[a]), size[a]),
  });
  const { frame, grid, walk } = orient([stored(0), stored(1), stored(2)]);

  const Values =
    ARRAY_OF_TYPE.get(header.datatypeCode) ?? refuse('its voxels are not plain numbers. Export it as int16.');
  const width = Values.BYTES_PER_ELEMENT;
  const end = header.vox_offset + size[0] * size[1] * size[2] * width;
  if (!(end <= buffer.byteLength)) refuse('the file is truncated. Copy or export it again.');
  const raw = new Uint8Array(buffer.slice(header.vox_offset, end));
  if (!header.littleEndian) for (let i = 0; i < raw.length; i += width) raw.subarray(i, i + width).reverse();
  const values = new Values(raw.buffer);
  const [slope, intercept] = header.scl_slope ? [header.scl_slope, header.scl_inter || 0] : [1, 0];
  const data = allocateScan(name, grid);
  const [columns, step] = [grid.x.length, walk.strides[0]];
  visitRows(grid, walk, (index, storedIndex) => {
    for (let i = 0; i < columns; i++) {
      const value = values[storedIndex + i * step] * slope + intercept;
      data[index + i] = Number.isNaN(value) ? -1000 : toHounsfield(value);
    }
  });
  return { scan: { grid, frame, data }, layout: { size, steps, origin, walk } };
}

/** The layout that stores an evenly spaced grid as it is. */
export function plainLayout(grid: Grid, frame: Frame): NiftiLayout {
  const axes = axesOf(grid);
  const size = vector((a) => axes[a].length);
  const step = (a: number): Vec3 =>
    scale(frame[a], (axes[a][size[a] - 1] - axes[a][0]) / (size[a] - 1) || cellWidth(axes[a]));
  return {
    size,
    steps: [step(0), step(1), step(2)],
    origin: toPatient(
      frame,
      vector((a) => axes[a][0]),
    ),
    walk: { start: 0, strides: [1, size[0], size[0] * size[1]] },
  };
}

/** All of a NIfTI-1 file that comes before its voxels: densities of 2 bytes, or labels of 1. */
export function niftiHeader(layout: NiftiLayout, voxelBytes: number): Uint8Array {
  const columns = [...layout.steps, layout.origin].map(swapConvention);
  const header = Object.assign(new NIFTI1(), {
    littleEndian: true,
    magic: 'n+1\0',
    dims: [3, ...layout.size, 1, 1, 1, 1],
    pixDims: [1, ...layout.steps.map((step) => Math.hypot(...step)), 0, 0, 0, 0],
    datatypeCode: voxelBytes === 2 ? NIFTI1.TYPE_INT16 : NIFTI1.TYPE_UINT8,
    numBitsPerVoxel: 8 * voxelBytes,
    vox_offset: HEADER_BYTES,
    scl_slope: 1,
    xyzt_units: NIFTI1.UNITS_MM,
    sform_code: NIFTI1.XFORM_SCANNER_ANAT,
    affine: [...[0, 1, 2].map((row) => columns.map((column) => column[row])), [0, 0, 0, 1]],
  });
  const bytes = new Uint8Array(HEADER_BYTES);
  bytes.set(new Uint8Array(header.toArrayBuffer()));
  return bytes;
}

/** An uncompressed NIfTI-1 file. */
export function writeNifti({ grid, data }: Volume<Int16Array | Uint8Array>, layout: NiftiLayout): Uint8Array {
  const file = new Uint8Array(HEADER_BYTES + data.byteLength);
  file.set(niftiHeader(layout, data.BYTES_PER_ELEMENT));
  const stored = data instanceof Int16Array ? new Int16Array(file.buffer, HEADER_BYTES) : file.subarray(HEADER_BYTES);
  const [columns, step] = [grid.x.length, layout.walk.strides[0]];
  visitRows(grid, layout.walk, (index, storedIndex) => {
    for (let i = 0; i < columns; i++) stored[storedIndex + i * step] = data[index + i];
  });
  return file;
}
