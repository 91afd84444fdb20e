import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseDicom } from '../../app/dicom/dataset';
import { encodeDicom, newUid } from '../../app/dicom/encode';
import { RT_STRUCTURE_SET_STORAGE } from '../../app/dicom/identity';
import { readRtstruct } from '../../app/dicom/rtstruct-reader';
import { writeRtstruct } from '../../app/dicom/rtstruct-writer';
import { evenAxis } from '../../app/imaging/grid';
import { standardStructure } from '../../app/structures/organs';
import { volumeCc } from '../../app/structures/volume';
import { phantom } from '../support/phantom';
import { anySlices, circle, circlePoints, prism, structure } from '../support/shapes';

const grid = { x: evenAxis(0, 1, 2), y: evenAxis(0, 1, 2), z: Float64Array.of(0, 3, 6, 12) };
const series = phantom(grid, () => 0);
const disc = prism(1, 1, [circle(20)]);

const contour = (points, z, kind = 'CLOSED_PLANAR') => ({
  ContourGeometricType: kind,
  NumberOfContourPoints: points.length,
  ContourData: points.flatMap((point) => [...point, z]),
});

/** As another system might write it: no image references, and an empty ROI missing from the contour sequence. */
function foreignFile(contours, changes = {}) {
  const { PatientID, FrameOfReferenceUID } = series.identity.shared;
  return encodeDicom({
    SOPClassUID: RT_STRUCTURE_SET_STORAGE,
    SOPInstanceUID: newUid(),
    PatientID,
    StructureSetROISequence: [
      [3, 'Empty'],
      [12, 'Shape'],
    ].map(([ROINumber, ROIName]) => ({ ROINumber, ROIName, ReferencedFrameOfReferenceUID: FrameOfReferenceUID })),
    ROIContourSequence: [{ ReferencedROINumber: 12, ContourSequence: contours }],
    RTROIObservationsSequence: [{ ObservationNumber: 1, ReferencedROINumber: 12, RTROIInterpretedType: 'ORGAN' }],
    ...changes,
  });
}

const read = (bytes, against = series) => readRtstruct('RS.dcm', bytes, against);

describe('reading', () => {
  const [outer, inner] = [circlePoints(40), circlePoints(20)];

  it.each([
    ['a nested hole', [outer, inner], 1200],
    ['an island in a hole', [circlePoints(10), outer, inner], 1300],
    ['a keyhole', [[...outer, outer[0], inner[0], ...inner.toReversed()]], 1200],
    ['a contour of over 64 KB', [circlePoints(40, [0, 0], 6000)], 1600],
  ])('fills %s even-odd, and joins on the ROI number', (_, loops, radiusSquared) => {
    const [empty, shape] = read(foreignFile(loops.map((points) => contour(points, 3)))).structures;
    expect([empty.name, empty.slices.size, shape.name]).toEqual(['Empty', 0, 'Shape']);
    expect(volumeCc(shape.slices, grid) / ((Math.PI * radiusSquared * 3) / 1000)).toBeCloseTo(1, 2);
  });

  it('takes padded decimals and decimal commas for what they are', () => {
    const withData = (ContourData) => read(foreignFile([{ ...contour(circlePoints(1, [0, 0], 3), 3), ContourData }]));
    const [loop] = withData(' 0,5\\+1e1\\3,0\\12,25 \\0\\3\\-4\\-7.5\\3\0').structures[1].slices.get(1);
    expect([...loop]).toEqual([0.5, 10, 12.25, 0, -4, -7.5]);
    expect(() => withData('0\\\\3\\12\\0\\3\\-4\\-7\\3')).toThrow(/damaged/);
  });

  it('reports what it cannot place', () => {
    const { structures, warnings } = read(
      foreignFile([
        contour(outer, 3.2),
        contour(outer, 9),
        contour(outer, 40),
        contour(
          [
            [0, 0],
            [5, 5],
          ],
          0,
        ),
      ]),
    );
    expect([...structures[1].slices.keys()]).toEqual([1]);
    expect(warnings).toEqual([
      expect.stringMatching(/1 contour of fewer than three/),
      expect.stringMatching(/2 contours between slices or beyond/),
    ]);
  });

  it('refuses another frame of reference or patient', () => {
    expect(() =>
      read(
        foreignFile([]),
        phantom(grid, () => 0),
      ),
    ).toThrow(/RS.dcm: .*frame of reference/);
    expect(() => read(foreignFile([], { PatientID: 'other' }))).toThrow(/patient ID/);
  });

  it('never loses a contour in silence when the file is cut short', () => {
    const whole = foreignFile([0, 3, 6].map((z) => contour(circlePoints(9, [0, 0], 4), z)));
    const { slices } = read(whole).structures[1];
    // A file that ends with its contours is legal, since the observations are optional.
    const endOfContours = Buffer.from(whole).indexOf(Buffer.of(0x06, 0x30, 0x80, 0x00));
    for (let length = 133; length < whole.length; length++) {
      let outcome;
      try {
        outcome = read(whole.slice(0, length)).structures[1].slices;
      } catch (error) {
        outcome = error.message;
      }
      expect(outcome, `at ${length}`).toEqual(length === endOfContours ? slices : expect.stringMatching(/truncated/));
    }
  });
});

describe('writing', () => {
  it('round-trips any structures, on upright and oblique scans', () => {
    const [cos, sin] = [Math.cos(0.1), Math.sin(0.1)];
    const oblique = phantom(grid, () => 0, {
      frame: [
        [cos, 0, sin],
        [0, 1, 0],
        [-sin, 0, cos],
      ],
    });
    fc.assert(
      fc.property(anySlices, fc.constantFrom(series, oblique), (slices, ct) => {
        const [back] = read(writeRtstruct([structure('A', slices)], ct).bytes, ct).structures;
        const rounded = (all) =>
          [...all].map(([k, outline]) => [k, outline.map((loop) => [...loop].map((mm) => Math.round(mm * 1e4) + 0))]);
        expect(rounded(back.slices)).toEqual(rounded(slices));
      }),
    );
  });

  it('keeps points, open lines, types and codes', () => {
    const marks = [
      { kind: 'POINT', points: [[1, 2, 4.4]] },
      {
        kind: 'OPEN_NONPLANAR',
        points: [
          [0, 0, 0],
          [1, 1, 50],
        ],
      },
    ];
    const written = [
      structure('Iso', new Map(), { type: 'ISOCENTER', marks }),
      standardStructure('Prostate', disc, 'engine'),
    ];
    const [iso, prostate] = read(writeRtstruct(written, series).bytes).structures;
    expect(iso).toEqual(written[0]);
    expect(prostate).toMatchObject({ generatedBy: 'engine', codes: [{ value: '9600', scheme: 'FMA' }] });
  });

  it.each([
    ['Tëst^Jörg', 'ISO_IR 100', 'latin1'],
    ['Test^Taro=試験^太郎', 'ISO_IR 192', 'utf8'],
  ])('keeps the name %s intact', (PatientName, characterSet, encoding) => {
    const { bytes } = writeRtstruct(
      [structure('A', disc)],
      phantom(grid, () => 0, { PatientName }),
    );
    expect(Buffer.from(bytes).includes(characterSet)).toBe(true);
    expect(Buffer.from(bytes).includes(Buffer.from(PatientName, encoding))).toBe(true);
    expect(parseDicom('RS.dcm', bytes).text('PatientName')).toBe(PatientName);
  });

  it('joins holes to their loops when asked for keyholes', () => {
    const ring = prism(1, 1, [circle(40), circle(10, [15, 0]), circle(10, [-15, 0])]);
    const [back] = read(writeRtstruct([structure('A', ring)], series, { keyholes: true }).bytes).structures;
    expect(back.slices.get(1)).toHaveLength(1);
    expect(volumeCc(back.slices, grid)).toBeCloseTo(volumeCc(ring, grid), 3);
  });

  it('refuses repeated names and NaN, drops two-point loops, and warns of long names', () => {
    expect(() => writeRtstruct([structure('a', disc), structure('A', disc)], series)).toThrow(/repeated/);
    expect(() => writeRtstruct([structure('A', prism(1, 1, [Float64Array.of(0, 0, 1, NaN, 2, 2)]))], series)).toThrow(
      /NaN/,
    );
    const { bytes, warnings } = writeRtstruct(
      [structure('A'.repeat(17), prism(1, 1, [Float64Array.of(0, 0, 1, 1)]))],
      series,
    );
    expect(read(bytes)).toMatchObject({ structures: [{ slices: new Map() }], warnings: [] });
    expect(warnings).toEqual([expect.stringMatching(/longer than 16/)]);
  });
});
