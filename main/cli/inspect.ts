import { catalogue, chooseSeries } from '../../app/dicom/catalogue';
import { toRoi } from '../../app/editing/roi';
import { axesOf, boxOf, cellWidth, type Box } from '../../app/imaging/grid';
import { runChecks, type Finding } from '../../app/review/checks';
import { findMetal } from '../../app/review/metal';
import { volumeCc } from '../../app/structures/volume';
import { listInputFiles } from '../files/input-files';
import { isNiftiPath, type OpenedInput } from '../files/input-kinds';
import { openInput, openStructures, readSeries } from '../files/open-input';
import { print, printJson, printTable, warn } from './report';

export interface InspectOptions {
  readonly structures?: string;
  readonly series?: string;
  readonly json?: boolean;
}

/** Every series, unless one is named or structures need one. */
async function* inputsOf(path: string, { series, structures }: InspectOptions): AsyncGenerator<OpenedInput> {
  if (isNiftiPath(path)) {
    yield openInput(path);
    return;
  }
  const found = catalogue(listInputFiles([path]));
  const listsAll = found.series.length > 1 && series === undefined && structures === undefined;
  for (const uid of listsAll ? found.series.map(({ seriesUid }) => seriesUid) : [series])
    yield readSeries(chooseSeries(path, found, uid));
}

type Description = Partial<Record<'uid' | 'description' | 'patientName' | 'patientId' | 'patientPosition', string>> &
  Record<'slices' | 'rows' | 'columns', number> & { spacingMm: number[]; boundsMm: Box };

function describe(input: OpenedInput): Description {
  const { grid } = input.scan;
  const identity = input.format === 'dicom' ? input.identity : undefined;
  return {
    uid: identity?.seriesUid,
    description: identity?.description,
    patientName: identity?.shared.PatientName,
    patientId: identity?.shared.PatientID,
    patientPosition: identity?.patientPosition,
    slices: grid.z.length,
    rows: grid.y.length,
    columns: grid.x.length,
    spacingMm: axesOf(grid).map((axis) => cellWidth(axis)),
    boundsMm: boxOf(grid),
  };
}

export async function inspect(path: string, options: InspectOptions): Promise<void> {
  const series: Description[] = [];
  const structures: { name: string; type: string; cc: number; slices: number; marks: number }[] = [];
  const [warnings, checks]: [string[], Finding[]] = [[], []];
  for await (const input of inputsOf(path, options)) {
    series.push(describe(input));
    warnings.push(...input.warnings);
    if (options.structures === undefined) continue;
    const read = openStructures(options.structures, input);
    warnings.push(...read.warnings);
    checks.push(
      ...runChecks({ rois: read.structures.map(toRoi), grid: input.scan.grid, metal: findMetal(input.scan) }),
    );
    for (const { name, type, slices, marks } of read.structures) {
      structures.push({ name, type, cc: volumeCc(slices, input.scan.grid), slices: slices.size, marks: marks.length });
    }
  }
  warn(warnings);
  if (options.json) {
    printJson({ series, structures, warnings, checks });
    return;
  }
  for (const { uid, description, columns, rows, slices, spacingMm } of series) {
    const voxel = spacingMm.map((mm) => mm.toFixed(2)).join(' × ');
    print(
      [uid ?? path, description, `${columns} × ${rows} × ${slices} voxels of ${voxel} mm`].filter(Boolean).join(', '),
    );
  }
  if (structures.length > 0) printTable(structures.map(({ name, type, cc }) => [name, type, `${cc.toFixed(1)} cc`]));
  for (const { text, slice } of checks) print(`check: ${text}${slice === undefined ? '' : ` (slice ${slice + 1})`}`);
}
