import { CHANNELS, MIDDLE, mmPerCode, type Field } from '../../app/engines/forest/field';
import { axesOf, cellStart, cropGrid, padBox } from '../../app/imaging/grid';
import { Probe } from '../../app/imaging/probe';
import { standardNameOf } from '../../app/structures/organs';
import { useStructures } from '../stores/structures';
import { useView } from '../stores/view';
import type { Painter } from './painter';
import { PLANES, fromScreen } from './planes';

/** The colour is full from this length on, and fades to nothing on the predicted boundary. */
const FULL_COLOUR_MM = 8;
const OPACITY = 0.5;

function drawField(painter: Painter, field: Field, depthMm: number): void {
  const { across, along, through } = PLANES[painter.projection.plane];
  if (depthMm < field.core.min[through] || depthMm > field.core.max[through]) return;
  const axes = axesOf(cropGrid(field.grid, padBox(field.core, 0.01)));
  const [columns, rows] = [axes[across], axes[along]];
  const [pixels, probe] = [new ImageData(columns.length, rows.length), new Probe(field.grid)];
  const point: [number, number, number] = [depthMm, depthMm, depthMm];
  let at = 0;
  for (point[along] of rows) {
    for (point[across] of columns) {
      probe.moveTo(...point);
      const codes = [0, 1, 2].map((axis) => Math.abs(probe.read(field.data, CHANNELS, axis) - MIDDLE));
      const strength = Math.min((Math.hypot(...codes) * mmPerCode(field)) / FULL_COLOUR_MM, 1);
      for (const code of codes) pixels.data[at++] = (255 * code) / Math.max(...codes, 1);
      pixels.data[at++] = 255 * OPACITY * strength;
    }
  }
  const corner = (column: number, row: number) => [cellStart(columns, column), cellStart(rows, row)] as const;
  painter.picture(pixels, corner(0, 0), corner(columns.length, rows.length));
}

/** The selected organ's displacement field, with finer levels over coarser ones. */
export function drawFields(painter: Painter, depthMm: number): void {
  const { fields, hasFields } = useView();
  if (!hasFields) return;
  const organ = standardNameOf(useStructures().selected?.name ?? '');
  const levels = organ && organ !== 'External' ? fields[organ] : undefined;
  for (const field of levels ?? []) drawField(painter, field, depthMm);
  const { projection } = painter;
  const key = levels
    ? 'Displacement: red left-right, green front-back, blue up-down'
    : 'Select an organ to see its field';
  if (projection.plane === 'axial') painter.label(fromScreen(projection, [0, projection.height - 20]), key, 'white');
}
