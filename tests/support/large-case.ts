import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '../../app/collections';
import { ctSliceAttributes, derivedIdentity } from '../../app/dicom/ct-writer';
import { encodeDicom } from '../../app/dicom/encode';
import { writeRtstruct } from '../../app/dicom/rtstruct-writer';
import { evenAxis, planeOf, voxelCount } from '../../app/imaging/grid';
import { resample } from '../../app/imaging/resample';
import { samplePatient } from '../../app/training/synthetic/sample-patient';
import { sphere, structure } from './shapes';

/**
 * The synthetic patient on 512 × 512 pixels, with sets of 5 and 100 structures. 40 slices are 5 mm apart, 150 are 2.5 mm,
 * and 1,500 are 0.625 mm, as in a scan of the trunk; beyond the pelvis its end slices repeat.
 */
export function writeLargeCase(folder, slices) {
  const stepMm = { 40: 5, 150: 2.5, 1500: 0.625 }[slices];
  const grid = { x: evenAxis(-250, 0.98, 512), y: evenAxis(-250, 0.98, 512), z: evenAxis(-93, stepMm, slices) };
  const source = samplePatient().scan;
  const scan = { ...source, grid, data: new Int16Array(voxelCount(grid)) };
  const series = {
    scan,
    identity: derivedIdentity(slices, 'Large', { PatientID: `LARGE-${slices}`, PatientSex: 'M' }),
  };
  const paths = { ct: join(folder, 'CT'), few: join(folder, '5.dcm'), many: join(folder, '100.dcm') };
  mkdirSync(paths.ct, { recursive: true });
  grid.z.forEach((zMm, k) => {
    const isRepeat = zMm > source.grid.z.at(-1) + stepMm;
    planeOf(scan, k).set(
      isRepeat ? planeOf(scan, k - 1) : resample(source, { ...grid, z: grid.z.slice(k, k + 1) }).data,
    );
    writeFileSync(join(paths.ct, `${k}.dcm`), encodeDicom(ctSliceAttributes(series, k)));
  });
  const balls = range(0, 100).map((i) =>
    structure(`Ball${i}`, sphere(grid, 14 + (i % 5) * 4, [(i % 10) * 30 - 135, Math.floor(i / 10) * 20 - 90, 0])),
  );
  writeFileSync(paths.few, writeRtstruct(balls.slice(0, 5), series).bytes);
  writeFileSync(paths.many, writeRtstruct(balls, series).bytes);
  return paths;
}
