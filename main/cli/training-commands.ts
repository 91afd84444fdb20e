import { InvalidArgumentError, Option, type Command } from 'commander';
import { ENGINES } from '../../app/engines/engine';
import { BUNDLED_MODEL } from '../resources';
import type { AblateOptions } from './ablate';
import type { EvaluateOptions } from './evaluate';
import { positiveNumber, wholeNumber, workersOption } from './options';
import { print } from './report';
import type { TrainOptions } from './train';

const MOST_FOLDS = 1000;

function share(text: string): number {
  if (!(text.trim() && Number(text) >= 0 && Number(text) < 1))
    throw new InvalidArgumentError('Give a share from 0 to under 1.');
  return Number(text);
}

const fromOption = (): Option =>
  new Option('--from <folder>', 'fine-tune this model, or the bundled one with "bundled"').argParser((folder) =>
    folder === 'bundled' ? BUNDLED_MODEL : folder,
  );

function archiveCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument('<archive>', 'a folder of patients: DICOM with RTSTRUCT, or NIfTI with labels')
    .addOption(new Option('--mapping <file>', "the archive's own ROI names or label numbers").conflicts('cases'))
    .option('--cases <file>', 'a case list, instead of searching the archive')
    .option(
      '--plan <file>',
      "an engine's settings, instead of the bundled ones; once for each",
      (file: string, files?: string[]) => [...(files ?? []), file],
    )
    .option('--effort <factor>', 'multiplies the length of training', positiveNumber, 1)
    .option('--python <program>', "a Python with the trainer's requirements (default: that of setup-trainer)")
    .addOption(workersOption())
    .option('--json', 'print the result as JSON');
}

export function addTrainingCommands(program: Command): void {
  archiveCommand(program, 'train', 'train a model; run it again to resume')
    .option('--out <folder>', 'the model folder to write')
    .addOption(
      new Option('--engine <name>', 'the engine (default: that of --from, or fused, which trains both)').choices(
        ENGINES,
      ),
    )
    .addOption(fromOption())
    .option('--holdout <share>', 'the share of the patients to score instead of training on (default: 0.2)', share)
    .addOption(new Option('--leave-out <cases...>', 'these cases or patient IDs instead').conflicts('holdout'))
    .option('--dry-run', 'list what would be used and skipped, and why')
    .action(async (archive: string, options: TrainOptions & { out?: string; dryRun?: boolean }, command: Command) => {
      const { dryRun, train } = await import('./train');
      if (options.dryRun) await dryRun(archive, options);
      else await train(archive, options.out ?? command.error('error: give --out FOLDER, or --dry-run'), options);
    });

  archiveCommand(program, 'evaluate', 'score a model on an archive, or cross-validate')
    .option('--out <folder>', 'where to write the CSV, the JSON and the report', 'evaluation')
    .addOption(
      new Option('--model <folder>', 'the model to score, instead of the bundled one').conflicts(['folds', 'from']),
    )
    .addOption(new Option('--engine <names...>', "the engines to score (default: the model's)").choices(ENGINES))
    .option('--folds <count>', 'train and score this many models instead', wholeNumber(2, MOST_FOLDS))
    .addOption(fromOption())
    .option('--only <cases...>', 'score only these cases or patient IDs')
    .option('--perturb', 'also score with added noise, thick slices, contrast, hip metal and rotation')
    .option('--force', 'replace existing output')
    .action(async (archive: string, options: EvaluateOptions, command: Command) => {
      if (options.from !== undefined && options.folds === undefined) command.error('error: --from needs --folds');
      await (await import('./evaluate')).evaluate(archive, options);
    });

  archiveCommand(program, 'ablate', "train and score the variants of an engine's paper; run it again to resume")
    .requiredOption('--leave-out <cases...>', 'cases to score instead of training on')
    .requiredOption('--out <folder>', 'where to keep the variants')
    .addOption(new Option('--engine <name>', 'the engine').choices(['forest', 'curve']).default('forest'))
    .option('--coarse <folder>', "for the curve engine, take this model's coarse network instead of training one")
    .action(async (archive: string, options: AblateOptions) => {
      await (await import('./ablate')).ablate(archive, options);
    });

  program
    .command('setup-trainer')
    .description('set up the Python that trains the networks')
    .option('--python <program>', 'the Python 3.11 or later to start from')
    .action(async ({ python }: { python?: string }) => {
      print((await import('../training/trainer-process')).setUpTrainer(python));
    });
}
