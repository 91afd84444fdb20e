import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '../../app/collections';
import { derivedIdentity } from '../../app/dicom/ct-writer';
import { writeRtstruct } from '../../app/dicom/rtstruct-writer';
import { bodyOutline } from '../../app/engines/external';
import { boxCentre, evenAxis, nearestIndex } from '../../app/imaging/grid';
import { resample } from '../../app/imaging/resample';
import { ORGANS } from '../../app/structures/organs';
import { boxOfSlices, slicesFrom } from '../../app/structures/structure';
import { openInput, openStructures } from '../../main/files/open-input';
import { writeCase } from '../support/phantom';
import { sphere, structure } from '../support/shapes';
import { data } from './sized-cases';

const NAMES = ['Prostata', 'Vescica', 'Retto', 'FemoreSinistro', 'FemoreDestro'];

/** Balls of 20 to 36 mm across, on a lattice through the pelvis. */
function balls(count, grid, [x, y, z]) {
  return range(0, count).map((i) => {
    const centre = [
      x + 36 * ((i % 8) - 3.5),
      y + 36 * ((Math.floor(i / 8) % 4) - 1.5),
      z + 30 * (Math.floor(i / 32) - 1),
    ];
    return structure(`zBall${i}`, sphere(grid, 10 + 2 * (i % 5), centre), { colour: [2 * i, 200, 250 - 2 * i] });
  });
}

// Five structures are the patient's organs. A hundred add the body outline and balls.
const [folder, slices, stepMm] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];
const source = await openInput(join(data, 'planning/pelvicref-002/CT'));
const drawn = openStructures(join(data, 'planning/pelvicref-002/RS.dcm'), source).structures;
const [from, outlines] = [source.scan.grid, NAMES.map((name) => drawn.find((each) => each.name === name).slices)];
const centre = boxCentre(boxOfSlices(outlines[0], from));
const grid = { ...from, z: evenAxis(Math.max(from.z[0], centre[2] + 20 - (slices * stepMm) / 2), stepMm, slices) };
const series = {
  scan: { ...source.scan, grid, data: new Int16Array(resample(source.scan, grid).data) },
  identity: derivedIdentity(slices, 'Resampled', { PatientID: `SIZED-${slices}`, PatientSex: 'M' }),
};
const organs = ORGANS.map((name, i) =>
  structure(name, slicesFrom(Array.from(grid.z, (mm, k) => [k, outlines[i].get(nearestIndex(from.z, mm)) ?? []]))),
);
const body = structure('External', bodyOutline(series.scan), { type: 'EXTERNAL' });
writeCase(join(folder, 'CT'), series);
for (const set of [organs, [...organs, body, ...balls(94, grid, centre)]])
  writeFileSync(join(folder, '..', `RS${set.length}.dcm`), writeRtstruct(set, series).bytes);
writeFileSync(join(folder, 'RS.dcm'), writeRtstruct(organs, series).bytes);
