import type { Command } from 'commander';
import type { NetworkOptions, ServeOptions } from './network';
import { positiveNumber, wholeNumber } from './options';

function networkCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option('--user-data-dir <folder>', "where the settings and cases lie (default: the window's)")
    .option('--ae-title <title>', 'our own AE title');
}

const DESTINATION = "a destination's name in the settings, or TITLE@HOST:PORT";

export function addNetworkCommands(program: Command): void {
  networkCommand(program, 'serve', "run the DICOM node; what is not given here comes from the window's settings")
    .option('--allow <callers...>', 'listen, and accept these callers: TITLE, or TITLE@ADDRESS')
    .option('--port <number>', 'the port to listen on', wholeNumber(1, 65_535))
    .option('--address <ip>', 'the address to listen on')
    .option('--watch <folder>', 'take CT from this folder')
    .option('--quiet-seconds <seconds>', 'how long a series must rest to count as complete', positiveNumber)
    .action(async (options: ServeOptions) => (await import('./network')).serve(options));

  networkCommand(program, 'echo', 'test a destination with C-ECHO')
    .argument('<destination>', DESTINATION)
    .action(async (to: string, options: NetworkOptions) => (await import('./network')).testDestination(to, options));

  networkCommand(program, 'send', 'send an RTSTRUCT by C-STORE')
    .argument('<file>', 'the RTSTRUCT')
    .argument('<destination>', DESTINATION)
    .action(async (file: string, to: string, options: NetworkOptions) =>
      (await import('./network')).send(file, to, options),
    );
}
