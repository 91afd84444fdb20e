import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32';
import { mersenne } from 'pure-rand/generator/mersenne';

/** A seeded number between two bounds. */
export type Random = (low: number, high: number) => number;

export function seededRandom(seed: number): Random {
  const generator = mersenne(seed);
  return (low, high) => low + uniformFloat32(generator) * (high - low);
}
