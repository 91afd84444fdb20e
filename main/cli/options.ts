import { InvalidArgumentError, Option } from 'commander';
import { ORGANS, isFemur, standardNameOf, type Organ } from '../../app/structures/organs';
import { DEFAULT_WORKERS } from '../resources';

const MOST_WORKERS = 256;

export function positiveNumber(text: string): number {
  if (!(Number(text) > 0 && Number.isFinite(Number(text)))) throw new InvalidArgumentError('Give a positive number.');
  return Number(text);
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** Takes names with commas, and synonyms; `femurs` is both. */
export function organList(text: string): Organ[] {
  return text.split(',').flatMap((name) => {
    const organs = ORGANS.filter(
      (organ) => organ === standardNameOf(name) || (isFemur(organ) && /^\s*femurs$/i.test(name)),
    );
    if (organs.length === 0) throw new InvalidArgumentError(`Give some of ${ORGANS.join(',')}.`);
    return organs;
  });
}

export const seriesOption = (): Option => new Option('--series <uid>', 'the CT series to use, where there are several');

export const workersOption = (): Option =>
  new Option('--workers <count>', 'how many threads to use')
    .argParser(wholeNumber(1, MOST_WORKERS))
    .default(DEFAULT_WORKERS);
