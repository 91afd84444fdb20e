#!/usr/bin/env node
import { join } from 'node:path';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { ENGINES } from '../../app/engines/engine';
import { DEFAULT_TOLERANCE_MM } from '../../app/review/metrics';
import { checkAbsent } from '../files/output';
import { DEVICES } from '../models/device-choice';
import type { EngineChoice } from '../models/load-engine';
import { DEFAULT_WORKERS, resourcePath } from '../resources';
import { Contourer } from '../worker/contourer';
import type { AblateOptions } from './ablate';
import type { CompareOptions } from './compare';
import type { ContourOptions } from './contour';
import type { ConvertOptions } from './convert';
import type { InspectOptions } from './inspect';
import { fail, print } from './report';
import type { TrainOptions } from './train';

const INPUT = 'a folder, a zip, a DICOM file or a NIfTI file';
const MOST_WORKERS = 256;
const seriesOption = (): Option => new Option('--series <uid>', 'the CT series to use, where there are several');

function positiveNumber(text: string): number {
  if (!(Number(text) > 0 && Number.isFinite(Number(text)))) throw new InvalidArgumentError('Give a positive number.');
  return Number(text);
}

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

function workerCount(text: string): number {
  if (wholeNumber(text) < 1 || wholeNumber(text) > MOST_WORKERS)
    throw new InvalidArgumentError(`Give 1 to ${MOST_WORKERS}.`);
  return Number(text);
}

const workersOption = (): Option =>
  new Option('--workers <count>', 'how many threads to use').argParser(workerCount).default(DEFAULT_WORKERS);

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
  .addOption(new Option('--engine <name>', "the engine (default: the model's, or curve)").choices(ENGINES))
  .option('--model <folder>', 'a model folder, instead of the bundled one')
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
    (await import('./inspect')).inspect(input, options);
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
    (await import('./compare')).compare(input, reference, test, options);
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
    (await import('./convert')).convert(input, options);
  });

program
  .command('sample')
  .description('write the synthetic patient as DICOM, with its true contours')
  .argument('<folder>', 'where to write')
  .option('--seed <number>', 'another seed gives another patient', wholeNumber, 0)
  .option('--force', 'replace existing output')
  .action(async (folder: string, options: { seed: number; force?: boolean }) => {
    for (const name of ['CT', 'RS.dcm']) checkAbsent(join(folder, name), options.force);
    (await import('../files/sample-files')).writeSamplePatient(folder, options.seed);
    print(folder);
  });

program
  .command('train')
  .description('train a model; run it again to resume')
  .argument('<archive>', "the folder that the case list's paths start from")
  .requiredOption('--cases <file>', 'the case list')
  .requiredOption('--out <folder>', 'the model folder to write')
  .addOption(new Option('--engine <name>', 'the engine').choices(ENGINES).default('curve'))
  .option('--plan <file>', "the engine's settings, instead of the bundled ones")
  .option('--leave-out <cases...>', 'cases to score instead of training on')
  .option('--from <folder>', 'for the curve engine, continue from an earlier run of this command')
  .option('--python <program>', "for the curve engine, a Python with the trainer's requirements", 'python3')
  .addOption(workersOption())
  .action(async (archive: string, options: TrainOptions, command: Command) => {
    if (options.from !== undefined && options.engine !== 'curve')
      command.error('error: only the curve engine takes --from');
    await (await import('./train')).train(archive, options);
  });

program
  .command('ablate')
  .description("train and score the forest engine's variants; run it again to resume")
  .argument('<archive>', "the folder that the case list's paths start from")
  .requiredOption('--cases <file>', 'the case list')
  .requiredOption('--leave-out <cases...>', 'cases to score instead of training on')
  .requiredOption('--out <folder>', 'where to keep the forests')
  .option('--plan <file>', 'the settings that the variants depart from', resourcePath('training/forest-ablation.json'))
  .addOption(workersOption())
  .option('--json', 'print the result as JSON')
  .action(async (archive: string, options: AblateOptions) => {
    await (await import('./ablate')).ablate(archive, options);
  });

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else fail(error);
});
