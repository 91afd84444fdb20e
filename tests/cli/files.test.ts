import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, describe, expect, it } from 'vitest';
import { ctSliceAttributes } from '../../app/dicom/ct-writer';
import { encodeDicom } from '../../app/dicom/encode';
import { evenAxis } from '../../app/imaging/grid';
import { openInput } from '../../main/files/open-input';
import { hasProgram, trigone } from '../support/cli';
import { filesOf, phantom, writeCase } from '../support/phantom';

const folder = mkdtempSync(join(tmpdir(), 'trigone-'));
afterAll(() => rmSync(folder, { recursive: true }));

const grid = { x: evenAxis(-60, 1, 120), y: evenAxis(-40, 1, 80), z: evenAxis(0, 3, 3) };
const series = phantom(grid, (x, y, z) => Math.round(900 * Math.sin(x * y + z)) - 100);
const clean = writeCase(join(folder, 'clean'), series);
const expectSame = async (path) => expect((await openInput(path)).scan.data).toEqual(series.scan.data);

function copied(name, from = clean) {
  cpSync(from, join(folder, name), { recursive: true });
  return join(folder, name);
}

function transcoded(from, [program, ...flags]) {
  const path = copied(crypto.randomUUID(), from);
  for (const file of readdirSync(path).map((name) => join(path, name))) {
    execFileSync(program, [...flags, file, `${file}.new`]);
    renameSync(`${file}.new`, file);
  }
  return path;
}

const enhanced = join(folder, 'enhanced');
const { ImagePositionPatient, ImageOrientationPatient, PixelSpacing, ...first } = ctSliceAttributes(series, 0);
cpSync(clean, enhanced, { recursive: true, filter: (path) => path === clean });
writeFileSync(
  join(enhanced, 'all.dcm'),
  encodeDicom({
    ...first,
    SOPClassUID: '1.2.840.10008.5.1.4.1.1.2.1',
    NumberOfFrames: 3,
    PixelData: series.scan.data,
    SharedFunctionalGroupsSequence: [
      { PlaneOrientationSequence: [{ ImageOrientationPatient }], PixelMeasuresSequence: [{ PixelSpacing }] },
    ],
    PerFrameFunctionalGroupsSequence: Array.from(grid.z, (z) => ({
      PlanePositionSequence: [{ ImagePositionPatient: ImagePositionPatient.with(2, z) }],
    })),
  }),
);

describe.skipIf(!hasProgram('dcmconv') || !hasProgram('gdcmconv'))('as dcmtk and GDCM save it', () => {
  it.each([
    ['dcmconv', '+tb'],
    ['dcmconv', '+td'],
    ['dcmconv', '+te', '-F'],
    ['dcmcrle'],
    ['dcmcjpeg', '+e1'],
    ['dcmcjpeg', '+el', '+fs', '1'],
    ['dcmcjpeg', '+e1', '+fs', '1', '-ot'],
    ['dcmcjpls'],
    ['gdcmconv', '--j2k'],
  ])('%s %s, as slices and as one enhanced file', async (...command) => {
    await expectSame(transcoded(clean, command));
    await expectSame(transcoded(enhanced, command));
  });

  it('signed 13-bit JPEG 2000', async () => {
    const path = copied('thirteen');
    for (const file of filesOf(series, () => ({ BitsStored: 13, HighBit: 12 })))
      writeFileSync(join(path, file.name), file.read());
    await expectSame(transcoded(path, ['gdcmconv', '--j2k']));
  });

  it('names a compressed slice that is damaged', async () => {
    const path = transcoded(clean, ['dcmcjpls']);
    const bytes = readFileSync(join(path, 'CT0001.dcm'));
    writeFileSync(join(path, 'CT0001.dcm'), bytes.fill(0xff, bytes.length - 900, bytes.length - 100));
    await expect(openInput(path)).rejects.toThrow(/CT0001.dcm: its compressed pixels/);
  });

  it('by its DICOMDIR', async () => {
    const path = transcoded(clean, ['dcmconv', '+te']);
    for (const name of readdirSync(path)) renameSync(join(path, name), join(path, name.replace('.dcm', '')));
    execFileSync('dcmmkdir', ['+I', '+r', '--no-xfer-check', '-q'], { cwd: path });
    await expectSame(join(path, 'DICOMDIR'));
  });

  it.each([
    ['ISO 2022 IR 149', '1b242943c8ab5e1b242943b1e6b5bf', '홍^길동'],
    ['GB18030', 'cdf55ed0a1b6ab', '王^小东'],
    ['ISO_IR 144', 'b8d2d0dddee25eb8', 'Иванот^И'],
  ])('with a name in %s', async (characterSet, hex, name) => {
    const path = copied(characterSet);
    const raw = Buffer.from(hex, 'hex');
    writeFileSync(join(folder, 'name'), raw.length % 2 ? Buffer.concat([raw, Buffer.from(' ')]) : raw);
    const set = characterSet.includes('2022') ? `\\${characterSet}` : characterSet;
    const files = readdirSync(path).map((file) => join(path, file));
    execFileSync('dcmodify', [
      '-nb',
      '-m',
      `(0008,0005)=${set}`,
      '-mf',
      `(0010,0010)=${join(folder, 'name')}`,
      ...files,
    ]);
    expect((await openInput(path)).identity.shared.PatientName).toBe(name);
  });
});

it('a damaged dose, a broken zip and a damaged slice of another series do not stop a CT', async () => {
  const path = copied('cluttered/wanted');
  const dose = encodeDicom({
    SOPClassUID: '1.2.840.10008.5.1.4.1.1.481.2',
    SOPInstanceUID: '1.2',
    PixelData: new Int16Array(900),
  });
  writeFileSync(join(path, 'RD.dcm'), dose.subarray(0, 700));
  writeFileSync(join(path, 'notes.zip'), 'not a zip');
  const other = phantom(grid, () => 0);
  writeFileSync(join(writeCase(join(path, '../other'), other), 'CT0001.dcm'), filesOf(other)[1].read(900));
  expect((await openInput(join(path, '..'), series.identity.seriesUid)).scan.data).toEqual(series.scan.data);
  await expect(openInput(join(path, '..'), other.identity.seriesUid)).rejects.toThrow(/CT0001.dcm: .*truncated/);
});

it("an icon's pixels do not confuse the reader", async () => {
  const path = copied('icons');
  const icon = { Rows: 80, Columns: 120, PixelData: new Int16Array(80 * 120) };
  for (const file of filesOf(series, () => ({ IconImageSequence: [icon] })))
    writeFileSync(join(path, file.name), file.read());
  await expectSame(path);
  if (hasProgram('gdcmconv')) await expectSame(transcoded(path, ['gdcmconv', '--explicit']));
});

it('refuses a zip that says it expands past the limit', () => {
  const zip = Buffer.from(zipSync({ a: new Uint8Array(9), b: new Uint8Array(9) }, { level: 0 }));
  for (let at = zip.indexOf('PK\x01\x02'); at >= 0; at = zip.indexOf('PK\x01\x02', at + 1))
    zip.writeUInt32LE(3e9, at + 24);
  writeFileSync(join(folder, 'bomb.zip'), zip);
  expect(trigone('inspect', join(folder, 'bomb.zip'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('over 4 GB'),
  });
});
