import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { InputError } from '../../app/errors';
import { refuseIfBlocked } from '../../app/review/checks';
import type { Organ } from '../../app/structures/organs';
import { volumeCc } from '../../app/structures/volume';
import { explain } from '../files/explain';
import { sha256 } from '../files/hash';
import { isNiftiPath, sexOf, type OpenedInput } from '../files/input-kinds';
import { openInput } from '../files/open-input';
import { checkAbsent, safeFileName } from '../files/output';
import { saveStructures } from '../files/structure-output';
import { collectGarbage } from '../worker/collect-garbage';
import type { Contourer } from '../worker/contourer';
import { fail, inform, print, printJson, printTable, warn } from './report';

export interface ContourOptions {
  readonly out?: string;
  readonly outDir?: string;
  readonly series?: string;
  readonly organs?: readonly Organ[];
  readonly force?: boolean;
  readonly json?: boolean;
}

/** Named after the scan itself too, so that two patients' folders called CT never pass for each other. */
function batchName(path: string, input: OpenedInput): string {
  const stem = safeFileName(basename(resolve(path)).replace(/\.(nii(\.gz)?|zip|dcm)$/i, ''));
  const key =
    input.format === 'dicom'
      ? input.identity.images.map((image) => image.sopInstanceUid).join()
      : new Uint8Array(input.scan.data.buffer);
  return `${stem}-${sha256(key).slice(0, 12)}${input.format === 'dicom' ? '.dcm' : '.nii.gz'}`;
}

async function contourOne(path: string, contourer: Contourer, options: ContourOptions): Promise<object> {
  const input = await openInput(path, options.series);
  const out = options.out ?? join(options.outDir ?? '', batchName(path, input));
  if (!options.force && existsSync(out)) {
    inform(`${path}: already done as ${out}`);
    return { input: path, out, skipped: true };
  }
  warn(input.warnings);
  let shown = '';
  const result = await contourer.contour(
    { name: path, scan: input.scan, sex: sexOf(input), organs: options.organs },
    (_, step) => {
      if (step !== shown && process.stderr.isTTY) inform((shown = step));
    },
  );
  const { notices, findings: checks } = result;
  const told = [...notices, ...checks.map(({ text }) => text)];
  warn(told);
  refuseIfBlocked(checks);
  saveStructures(out, result.structures, input);

  const structures = result.structures.map(({ name, slices }) => ({ name, cc: volumeCc(slices, input.scan.grid) }));
  const { name: engine, device } = await contourer.load();
  if (!options.json) {
    print(`${out} (${engine} engine on ${device})`);
    printTable(structures.map(({ name, cc }) => [name, `${cc.toFixed(1)} cc`]));
  }
  const warnings = [...input.warnings, ...told];
  return { input: path, out, engine, device, structures, regions: result.regions, checks, warnings };
}

export async function contour(paths: readonly string[], contourer: Contourer, options: ContourOptions): Promise<void> {
  const { out } = options;
  if (out !== undefined) {
    if (isNiftiPath(out) !== isNiftiPath(paths[0])) {
      throw new InputError(
        `${out}: DICOM gives an RTSTRUCT (--out FILE.dcm), and NIfTI gives labels (--out FILE.nii.gz).`,
      );
    }
    if (resolve(out) === resolve(paths[0])) throw new InputError(`${out}: this is the input. Choose another name.`);
    checkAbsent(out, options.force);
    const result = await contourOne(paths[0], contourer, options);
    if (options.json) printJson(result);
    return;
  }
  const results: object[] = [];
  for (const path of paths) {
    collectGarbage();
    contourer.collectGarbage();
    try {
      results.push(await contourOne(path, contourer, options));
    } catch (error) {
      const cause = explain(error);
      fail(cause.includes(path) ? cause : `${path}: ${cause}`);
      results.push({ input: path, error: cause });
    }
  }
  if (options.json) printJson(results);
}
