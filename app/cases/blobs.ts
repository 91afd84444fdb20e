import type { Doubt } from '../review/doubt';
import type { Slices } from '../structures/structure';

/** For each slice its index and how many loops it has; for each loop how many numbers, and then those. */
export function encodeSlices(slices: Slices): Float64Array {
  const parts = [...slices].flatMap(([slice, outline]) => [
    [slice, outline.length],
    ...outline.flatMap((loop) => [[loop.length], loop]),
  ]);
  const blob = new Float64Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((at, part) => (blob.set(part, at), at + part.length), 0);
  return blob;
}

export function decodeSlices(blob: Float64Array): Slices {
  let at = 0;
  const count = (): number => {
    const value = blob[at++];
    if (!(Number.isInteger(value) && value >= 0 && value <= blob.length - at))
      throw new Error('its contours are damaged');
    return value;
  };
  const slices = new Map<number, Float64Array[]>();
  while (at < blob.length) {
    const slice = blob[at++];
    slices.set(
      slice,
      Array.from({ length: count() }, () => {
        const length = count();
        return blob.slice(at, (at += length));
      }),
    );
  }
  return slices;
}

/** Doubt is laid out as contours are, with two lists a slice: the area, and the spots. */
export function encodeDoubt(doubt: Doubt): Float64Array {
  return encodeSlices(
    new Map(
      [...doubt].map(([slice, { areaMm2, spots }]) => [slice, [Float64Array.of(areaMm2), new Float64Array(spots)]]),
    ),
  );
}

export function decodeDoubt(blob: Float64Array): Doubt {
  return new Map(
    [...decodeSlices(blob)].map(([slice, [area, spots]]) => [
      slice,
      { areaMm2: area[0], spots: new Float32Array(spots) },
    ]),
  );
}
