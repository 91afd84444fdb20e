import { describe, expect, it } from 'vitest';
import { catalogue, chooseSeries } from '../../app/dicom/catalogue';
import { newUid } from '../../app/dicom/encode';
import { assembleSeries } from '../../app/dicom/series';
import { evenAxis } from '../../app/imaging/grid';
import { filesOf, inputFile, phantom } from '../support/phantom';

const grid = { x: evenAxis(-10, 2, 12), y: evenAxis(5, 1, 9), z: Float64Array.of(0, 3, 6, 12, 18) };
const density = (x, y, z) => x + 20 * y - 50 * z;
const series = phantom(grid, density);
const open = (files, uid) => assembleSeries(chooseSeries('folder', catalogue(files), uid));

function expectSameScan({ scan }) {
  for (const axis of 'xyz') [...grid[axis]].forEach((mm, i) => expect(scan.grid[axis][i]).toBeCloseTo(mm, 4));
  expect([...scan.data]).toEqual([...series.scan.data]);
}

/** Stores each slice with its rows and columns along other patient directions. */
const storedAlong = (across, down) => (_, k) => {
  const axisAlong = ([x, y]) => (x ? grid.x : grid.y).toSorted((a, b) => (a - b) * (x || y));
  const [columns, rows] = [axisAlong(across), axisAlong(down)];
  const at = (u, v) => (across[0] ? [u, v, grid.z[k]] : [v, u, grid.z[k]]);
  return {
    ImageOrientationPatient: [...across, 0, ...down, 0],
    ImagePositionPatient: at(columns[0], rows[0]),
    PixelSpacing: [Math.abs(rows[1] - rows[0]), Math.abs(columns[1] - columns[0])],
    Rows: rows.length,
    Columns: columns.length,
    PixelData: Int16Array.from([...rows].flatMap((v) => [...columns].map((u) => density(...at(u, v))))),
  };
};

describe('gives the same scan', () => {
  it.each([
    ['head-first supine', [1, 0], [0, 1]],
    ['feet-first', [-1, 0], [0, 1]],
    ['prone', [-1, 0], [0, -1]],
    ['feet-first prone', [1, 0], [0, -1]],
    ['decubitus', [0, -1], [1, 0]],
  ])('%s', (_, across, down) => expectSameScan(open(filesOf(series, storedAlong(across, down)))));

  it('with a rescale for each slice', () => {
    expectSameScan(
      open(
        filesOf(series, ({ PixelData }, k) => ({
          RescaleSlope: 0.5,
          RescaleIntercept: 100 * k,
          PixelData: PixelData.map((hu) => 2 * (hu - 100 * k)),
        })),
      ),
    );
  });

  it('from signed 13-bit pixels', () => {
    expectSameScan(
      open(
        filesOf(series, ({ PixelData }) => ({
          BitsStored: 13,
          HighBit: 12,
          PixelData: PixelData.map((hu) => hu & 0x1fff),
        })),
      ),
    );
  });

  it('in any order, among copies, a scout and clutter', () => {
    const files = filesOf(series).reverse();
    const [scout] = filesOf(series, () => ({ SOPInstanceUID: newUid(), ImageType: 'ORIGINAL\\PRIMARY\\LOCALIZER' }));
    expectSameScan(open([scout, ...files, files[2], inputFile('notes.txt', new Uint8Array(400).fill(65))]));
  });

  it('without a preamble', () => {
    expectSameScan(open(filesOf(series).map((file) => inputFile(file.name, file.read().slice(132)))));
  });
});

it('warns of uneven slices, and only of those', () => {
  expect(open(filesOf(series)).warnings).toEqual([expect.stringMatching(/Uneven slices: 3.0 to 6.0 mm/)]);
  expect(open(filesOf(series).slice(0, 3)).warnings).toEqual([]);
});

describe('refuses', () => {
  it.each([
    ['gantry tilt', () => ({ ImageOrientationPatient: [1, 0, 0, 0, 0.9397, -0.342] }), /gantry tilt of 20.0°/],
    ['coronal slices', () => ({ ImageOrientationPatient: [1, 0, 0, 0, 0, -1] }), /not axial/],
    ['MR', () => ({ Modality: 'MR' }), /no CT slices found, only MR/],
    ['two phases', (_, k) => ({ ImagePositionPatient: [0, 0, k >> 1] }), /same position/],
    ['a slice without a position', (_, k) => (k === 2 ? { ImagePositionPatient: '' } : {}), /CT0002.dcm: its position/],
    [
      'a slice of another patient',
      (_, k) => (k === 3 ? { PatientID: 'other' } : {}),
      /CT0003.dcm: its PatientID differs/,
    ],
    ['a huge matrix', () => ({ Rows: 60_000 }), /over the limit/],
  ])('%s', (_, change, message) => expect(() => open(filesOf(series, change))).toThrow(message));

  it('a slice cut short anywhere, by name', () => {
    const files = filesOf(series);
    const whole = files[4].read();
    for (let length = 0; length < whole.length; length++) {
      expect(() => open(files.with(4, inputFile('CT0004.dcm', whole.slice(0, length)))), `at ${length}`).toThrow(
        /CT0004.dcm: .*truncated/,
      );
    }
  });

  it('to guess between series', () => {
    const files = [...filesOf(phantom(grid, () => 0)), ...filesOf(series)];
    expect(() => open(files)).toThrow(/2 CT series.*--series/);
    expectSameScan(open(files, series.identity.seriesUid));
  });
});
