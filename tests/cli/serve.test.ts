import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { range } from '../../app/collections';
import { withoutMetaHeader } from '../../app/dicom/encode';
import { writeRtstruct } from '../../app/dicom/rtstruct-writer';
import { evenAxis } from '../../app/imaging/grid';
import { deleteCase, loadCase } from '../../main/store/cases';
import { readWorklist } from '../../main/store/worklist';
import { hasProgram, trigone } from '../support/cli';
import { LOOPBACK, freePort, isListening, storescu } from '../support/network';
import { filesOf, phantom, writeCase } from '../support/phantom';
import { sphere, structure } from '../support/shapes';

const folder = mkdtempSync(join(tmpdir(), 'trigone-'));
const [store, watched] = [join(folder, 'user', 'store'), join(folder, 'watched')];
const grid = { x: evenAxis(-48, 1, 96), y: evenAxis(-48, 1, 96), z: evenAxis(0, 3, 8) };
const QUIET_SECONDS = 1;
const filesIn = (path) =>
  readdirSync(path)
    .sort()
    .map((name) => join(path, name));
const rowOf = (id) => readWorklist(store).find(({ patientId }) => patientId === id);
const reaches = (id, row) => expect.poll(() => rowOf(id), { timeout: 60_000 }).toMatchObject(row);

function patient(PatientID) {
  const series = phantom(grid, (x, y, z) => x + z, { PatientID });
  return { series, files: filesIn(writeCase(join(folder, crypto.randomUUID()), series)) };
}

let [port, node, log] = [0, undefined, ''];
async function startNode() {
  const options = ['--address', LOOPBACK, '--port', port, '--watch', watched, '--quiet-seconds', QUIET_SECONDS];
  node = spawn(process.execPath, [
    'out/main/cli.js',
    'serve',
    '--user-data-dir',
    join(folder, 'user'),
    ...options,
    '--allow',
    'SCANNER',
    'FAR@127.0.0.9',
  ]);
  node.stderr.on('data', (text) => (log += text));
  await vi.waitUntil(() => isListening(port), { timeout: 30_000 });
}

/** A port that passes this many bytes on to the node, and then drops the line. */
async function failingLine(bytes) {
  const server = createServer((from) => {
    const to = connect(port, LOOPBACK);
    let passed = 0;
    from.on(
      'data',
      (chunk) => (
        to.write(chunk.subarray(0, bytes - passed)),
        (passed += chunk.length) >= bytes && (to.end(), from.destroy())
      ),
    );
    to.on('error', () => from.destroy()).pipe(from.on('error', () => to.destroy()));
  });
  await once(server.listen(0, LOOPBACK).unref(), 'listening');
  return server.address().port;
}

afterAll(() => rmSync(folder, { recursive: true }));

it('does nothing unless told to listen or watch', () => {
  expect(trigone('serve', '--user-data-dir', join(folder, 'user'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('nothing to do'),
  });
});

describe.skipIf(!hasProgram('storescu'))('the node, with dcmtk', () => {
  beforeAll(async () => {
    mkdirSync(watched);
    port = await freePort();
    await startNode();
  });
  afterAll(async () => {
    node.kill('SIGTERM');
    expect(await once(node, 'exit')).toEqual([0, null]);
  });

  it('contours a pelvis and puts it on the worklist, naming no patient in its log', async () => {
    trigone('sample', join(folder, 'sample'));
    expect(await storescu(port, filesIn(join(folder, 'sample', 'CT')))).toBe(true);
    await reaches('SYNTHETIC-0', { state: 'unreviewed', slices: 80 });
    const { rois } = loadCase(store, rowOf('SYNTHETIC-0').id).packed.work;
    expect(rois.map(({ name, doubt }) => doubt && name)).toContain('Prostate');
    expect(log).not.toContain('SYNTHETIC');
  });

  it('takes ten series at once, voxel for voxel', async () => {
    const patients = range(0, 10).map((i) => patient(`ten-${i}`));
    expect(await Promise.all(patients.map(({ files }) => storescu(port, files)))).not.toContain(false);
    for (const [i, { series }] of patients.entries()) {
      await reaches(`ten-${i}`, { canOpen: true, remark: expect.stringContaining('no pelvis') });
      expect(loadCase(store, rowOf(`ten-${i}`).id).opened.input.scan.data).toEqual(series.scan.data);
    }
  });

  it.each([
    ['an unlisted title', ['-aet', 'STRANGER']],
    ['a listed title from another address', ['-aet', 'FAR']],
    ['a call meant for someone else', ['-aec', 'OTHER']],
  ])('refuses %s', async (_, options) => {
    expect(await storescu(port, patient('refused').files, ...options)).toBe(false);
    expect(rowOf('refused')).toBeUndefined();
  });

  it.each([
    ['an abort', async ({ files }) => storescu(port, files.slice(0, 5), '--abort')],
    ['a line that drops', async ({ files }) => storescu(await failingLine(100_000), files)],
    [
      'a drop within a slice, on an association of its own',
      async ({ files }) =>
        (await storescu(port, files.slice(0, 5))) && storescu(await failingLine(12_000), [files[5]], '-R'),
    ],
  ])('offers nothing after %s, until the series is sent again', async (id, cutOff) => {
    const sent = patient(id);
    await cutOff(sent);
    await reaches(id, { state: 'incomplete', canOpen: false, remark: expect.stringContaining('cut off') });
    await storescu(port, sent.files);
    await reaches(id, { canOpen: true, slices: 8 });
  });

  it('waits out a gap, and takes in slices that come late', async () => {
    const { files } = patient('late');
    await storescu(
      port,
      [0, 1, 2, 4, 5, 6].map((k) => files[k]),
    );
    await reaches('late', { state: 'incomplete', canOpen: false, remark: expect.stringContaining('gap') });
    await storescu(port, [files[3]]);
    await reaches('late', { canOpen: true, slices: 7 });
    await storescu(port, [files[2]]);
    expect(rowOf('late').state).not.toBe('late');
    await storescu(port, [files[7]]);
    expect(rowOf('late').state).toBe('late');
    await reaches('late', { remark: expect.stringContaining('take them in') });
    expect(loadCase(store, rowOf('late').id).opened.input.scan.grid.z).toHaveLength(8);
    expect(rowOf('late')).toMatchObject({ state: 'blank', slices: 8 });
  });

  it('builds no path from a UID', async () => {
    const { series, files } = patient('../../odd');
    filesOf(series, (_, k) => ({ SeriesInstanceUID: '../../../up', SOPInstanceUID: `../../slice${k}` })).forEach(
      (file, k) => writeFileSync(files[k], file.read()),
    );
    await storescu(port, files);
    await reaches('../../odd', { canOpen: true });
    expect(readdirSync(folder, { recursive: true }).filter((name) => /(^|\/)(up|odd|slice\d)/.test(name))).toEqual([]);
  });

  it('does not acknowledge what it cannot write', async () => {
    const { files } = patient('unwritten');
    await storescu(port, files.slice(0, 2), '--abort');
    const incoming = join(store, 'incoming', rowOf('unwritten').id);
    rmSync(incoming, { recursive: true });
    writeFileSync(incoming, '');
    expect(await storescu(port, files)).toBe(false);
    rmSync(incoming);
  });

  it('finishes, after being killed, what it had acknowledged', async () => {
    expect(await storescu(port, patient('killed').files)).toBe(true);
    node.kill('SIGKILL');
    await once(node, 'exit');
    await startNode();
    await reaches('killed', { canOpen: true, slices: 8 });
  });

  it('takes a series from the watched folder once, and leaves its files', async () => {
    const { files } = patient('watched');
    cpSync(join(files[0], '..'), join(watched, 'a'), { recursive: true });
    writeFileSync(join(watched, 'a', 'notes.txt'), 'x'.repeat(300));
    await reaches('watched', { canOpen: true, slices: 8 });
    deleteCase(store, rowOf('watched').id);
    await sleep(2000 * QUIET_SECONDS);
    expect([rowOf('watched'), readdirSync(join(watched, 'a')).length]).toEqual([undefined, 9]);
  });
});

describe('sending', () => {
  const file = join(folder, 'RS.dcm');
  const { bytes } = writeRtstruct(
    [structure('Größe', sphere(grid, 8, [0, 0, 9]))],
    phantom(grid, () => 0, { PatientName: 'Jörg' }),
  );
  writeFileSync(file, bytes);

  async function sendTo(title, start) {
    const [port, inbox] = [await freePort(), mkdtempSync(join(folder, 'peer-'))];
    const to = `${title}@${LOOPBACK}:${port}`;
    expect(trigone('echo', to)).toMatchObject({ status: 1, stderr: expect.stringContaining('ECONNREFUSED') });
    const peer = start(port, inbox);
    try {
      await expect.poll(() => trigone('echo', to).status, { timeout: 30_000 }).toBe(0);
      expect(trigone('send', file, to).status).toBe(0);
    } finally {
      peer.kill();
      await once(peer, 'exit');
    }
    return readdirSync(inbox, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name)))
      .filter((stored) => stored.toString('latin1', 128, 132) === 'DICM');
  }

  const expectOurs = (stored) =>
    expect(stored.map((each) => Buffer.compare(withoutMetaHeader(each), withoutMetaHeader(bytes)))).toEqual([0]);

  it.skipIf(!hasProgram('storescp'))('storescp receives the RTSTRUCT byte for byte', async () => {
    expectOurs(await sendTo('PLANNING', (port, inbox) => spawn('storescp', ['+B', '-od', inbox, String(port)])));
  });

  it.skipIf(!hasProgram('Orthanc'))('Orthanc stores the RTSTRUCT', async () => {
    const [stored] = await sendTo('ORTHANC', (DicomPort, inbox) => {
      const settings = { DicomPort, HttpServerEnabled: false, StorageDirectory: inbox, IndexDirectory: inbox };
      writeFileSync(join(inbox, 'orthanc.json'), JSON.stringify(settings));
      return spawn('Orthanc', [join(inbox, 'orthanc.json')], { stdio: 'ignore' });
    });
    writeFileSync(join(folder, 'stored.dcm'), stored);
    const dump = (path) =>
      execFileSync('dcmdump', ['+L', '+U8', '+P', 'ContourData', '+P', 'ROIName', '+P', 'PatientName', path], {
        encoding: 'utf8',
      });
    expect(dump(join(folder, 'stored.dcm'))).toBe(dump(file));
  });
});
