import { standardNameOf } from '../structures/organs';

interface Named {
  readonly name: string;
}

/** The candidate of the same name, or else the only one whose name is a synonym. */
export function counterpartOf<T extends Named>(name: string, candidates: readonly T[]): T | undefined {
  const standard = standardNameOf(name);
  const synonyms = candidates.filter((other) => standard && standardNameOf(other.name) === standard);
  return (
    candidates.find((other) => other.name.toLowerCase() === name.toLowerCase()) ??
    (synonyms.length === 1 ? synonyms[0] : undefined)
  );
}
