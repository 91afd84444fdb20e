import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeSlices, encodeSlices } from '../../app/cases/blobs';
import { catalogue, chooseSeries } from '../../app/dicom/catalogue';
import { readRtstruct } from '../../app/dicom/rtstruct-reader';
import { writeRtstruct } from '../../app/dicom/rtstruct-writer';
import { assembleSeries } from '../../app/dicom/series';
import { InputError } from '../../app/errors';
import { evenAxis } from '../../app/imaging/grid';
import { plainLayout, readNifti, writeNifti } from '../../app/imaging/nifti';
import { filesOf, inputFile, phantom } from '../support/phantom';
import { sphere, structure } from '../support/shapes';

const numRuns = Number(process.env.TRIGONE_FUZZ ?? 1500);
const grid = { x: evenAxis(-8, 2, 9), y: evenAxis(-8, 2, 9), z: evenAxis(-3, 3, 3) };
const series = phantom(grid, (x) => x);

/** A few bytes overwritten, often with the values that break lengths, and sometimes the end cut off. */
function damaged(whole) {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 0x7f, 0xff));
  const splice = fc.tuple(
    fc.nat(whole.length - 1).map((n) => (n * 7919) % whole.length),
    fc.array(byte, { minLength: 1, maxLength: 4 }),
  );
  return fc
    .tuple(fc.array(splice, { minLength: 1, maxLength: 3 }), fc.option(fc.nat(whole.length), { freq: 2 }))
    .map(([splices, cut]) => {
      const bytes = whole.slice();
      for (const [at, values] of splices) bytes.set(values.slice(0, bytes.length - at), at);
      return cut % 4 === 1 ? bytes.slice(0, cut) : bytes;
    });
}

/** The reader must refuse with a message of ours, or give something sound. Both must happen. */
function fuzz(whole, read, isOurs = (error) => error instanceof InputError) {
  const outcomes = new Set();
  fc.assert(
    fc.property(damaged(whole), (bytes) => {
      try {
        read(bytes);
        outcomes.add('read');
      } catch (error) {
        if (!isOurs(error)) throw error;
        outcomes.add('refused');
      }
    }),
    { numRuns },
  );
  expect(outcomes.size).toBe(2);
}

function expectSound({ grid: { x, y, z }, data }) {
  expect(data).toHaveLength(x.length * y.length * z.length);
  for (const axis of [x, y, z]) expect(axis.every((mm, i) => Number.isFinite(mm) && !(mm <= axis[i - 1]))).toBe(true);
}

it('a damaged CT slice', () => {
  const files = filesOf(series);
  fuzz(files[1].read(), (bytes) =>
    expectSound(assembleSeries(chooseSeries('f', catalogue(files.with(1, inputFile('b.dcm', bytes))))).scan),
  );
});

it('a damaged RTSTRUCT', () => {
  const coarse = new Map([...sphere(grid, 5)].map(([k, [loop]]) => [k, [loop.slice(0, 10)]]));
  fuzz(writeRtstruct([structure('A', coarse), structure('B', new Map())], series).bytes, (bytes) => {
    for (const { slices } of readRtstruct('f', bytes, series).structures)
      expect(
        [...slices].every(([k, outline]) => k in grid.z && outline.every((loop) => loop.every(Number.isFinite))),
      ).toBe(true);
  });
});

it('a damaged NIfTI file', () => {
  fuzz(writeNifti(series.scan, plainLayout(grid, series.scan.frame)), (bytes) =>
    expectSound(readNifti('f', bytes).scan),
  );
});

it('a damaged contour blob', () => {
  const blob = encodeSlices(new Map([[1, [Float64Array.of(0, 0, 1, 0, 1, 1)]]]));
  fuzz(
    new Uint8Array(blob.buffer),
    (bytes) => decodeSlices(new Float64Array(bytes.buffer, 0, bytes.length >> 3)),
    ({ message }) => message.includes('damaged'),
  );
});
