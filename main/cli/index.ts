#!/usr/bin/env node
import '../no-telemetry';
import { join } from 'node:path';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { ENGINES } from '../../app/engines/engine';
import { DEFAULT_TOLERANCE_MM } from '../../app/review/metrics';
import { checkAbsent } from '../files/output';
import { DEVICES } from '../models/device-choice';
import type { EngineChoice } from '../models/load-engine';
import { Contourer } from '../worker/contourer';
import type { CompareOptions } from './compare';
import type { ContourOptions } from './contour';
import type { ConvertOptions } from './convert';
import type { InspectOptions } from './inspect';
import { addNetworkCommands } from './network-commands';
import { organList, positiveNumber, seriesOption, wholeNumber, workersOption } from './options';
import { fail, print } from './report';
import { addTrainingCommands } from './training-commands';

const INPUT = 'a folder, a zip, a DICOM file or a NIfTI file';

function organNames(text: string): string[] {
  if (text.split(',').length > 5) throw new InvalidArgumentError('Give at most five names.');
  return text.split(',');
}

// Each command is imported when it runs, so that none pays for another's start-up.
const program = new Command('trigone')
  .description('Contours the male pelvis on planning CT. Research software: every contour needs review.')
  .version(version)
  .exitOverride();

program
  .command('contour')
  .description('auto-contour a CT')
  .argument('<input...>', INPUT)
  .addOption(new Option('--out <file>', 'the RTSTRUCT to write, or NIfTI labels for a NIfTI input').conflicts('outDir'))
  .option('--out-dir <folder>', 'take many inputs, and skip those already done')
  .addOption(new Option('--engine <name>', "the engine (default: the model's, or fused)").choices(ENGINES))
  .option('--model <folder>', 'a model folder, instead of the bundled one')
  .option('--organs <names>', 'only these organs, with commas; leave out Prostate after prostatectomy', organList)
  .addOption(seriesOption())
  .addOption(new Option('--device <device>', 'what runs the networks').choices(DEVICES).default('auto'))
  .addOption(workersOption())
  .option('--force', 'replace existing output')
  .option('--json', 'print the result as JSON')
  .action(async (inputs: string[], options: ContourOptions & EngineChoice, command: Command) => {
    if (options.outDir === undefined && (options.out === undefined || inputs.length > 1)) {
      command.error('error: give --out FILE for one input, or --out-dir FOLDER');
    }
    // The model loads in its thread while this one reads the scan.
    const contourer = new Contourer(options);
    try {
      await (await import('./contour')).contour(inputs, contourer, options);
    } finally {
      await contourer.close();
    }
  });

program
  .command('inspect')
  .description('list the CT series, and the structures of an RTSTRUCT')
  .argument('<input>', INPUT)
  .option('--structures <file>', 'an RTSTRUCT for the CT')
  .addOption(seriesOption())
  .option('--json', 'print the result as JSON')
  .action(async (input: string, options: InspectOptions) => {
    await (await import('./inspect')).inspect(input, options);
  });

program
  .command('compare')
  .description('measure how well two structure sets agree')
  .argument('<input>', INPUT)
  .argument('<reference>', 'the RTSTRUCT taken as true')
  .argument('<test>', 'the RTSTRUCT to judge')
  .option(
    '--reference-names <names>',
    "the reference's prostate, bladder, rectum, left and right femur, with commas",
    organNames,
  )
  .option('--test-names <names>', 'likewise for the test', organNames)
  .option('--tolerance <mm>', 'for surface Dice and added path length', positiveNumber, DEFAULT_TOLERANCE_MM)
  .addOption(seriesOption())
  .option('--json', 'print the result as JSON')
  .action(async (input: string, reference: string, test: string, options: CompareOptions) => {
    await (await import('./compare')).compare(input, reference, test, options);
  });

program
  .command('convert')
  .description('write the CT and each structure as NIfTI')
  .argument('<input>', INPUT)
  .requiredOption('--out <folder>', 'where to write')
  .option('--structures <file>', 'the RTSTRUCT, if it is not the only one in the input')
  .addOption(seriesOption())
  .option('--force', 'replace existing output')
  .action(async (input: string, options: ConvertOptions) => {
    await (await import('./convert')).convert(input, options);
  });

program
  .command('sample')
  .description('write the synthetic patient as DICOM, with its true contours')
  .argument('<folder>', 'where to write')
  .option('--seed <number>', 'another seed gives another patient', wholeNumber(0, 2 ** 30), 0)
  .option('--force', 'replace existing output')
  .action(async (folder: string, options: { seed: number; force?: boolean }) => {
    for (const name of ['CT', 'RS.dcm']) checkAbsent(join(folder, name), options.force);
    (await import('../files/patient-files')).writeSamplePatient(folder, options.seed);
    print(folder);
  });

addTrainingCommands(program);
addNetworkCommands(program);

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else fail(error);
});
