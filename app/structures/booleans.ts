import { overlap, subtract, unite, unlessSame } from './clipping';
import { areApart } from './loop';
import { mapOutlines, withOutlines, type Slices } from './structure';

// Each leaves alone, point for point, every slice of `a` that it does not change.

export function union(a: Slices, b: Slices): Slices {
  return withOutlines(
    a,
    [...b].map(([slice, theirs]) => {
      const ours = a.get(slice);
      return [slice, ours ? unlessSame(ours, unite(ours, theirs)) : theirs];
    }),
  );
}

export function difference(a: Slices, b: Slices): Slices {
  return mapOutlines(a, (ours, slice) => {
    const theirs = b.get(slice);
    return theirs && !areApart(ours, theirs) ? unlessSame(ours, subtract(ours, theirs)) : ours;
  });
}

export function intersection(a: Slices, b: Slices): Slices {
  return mapOutlines(a, (ours, slice) => unlessSame(ours, overlap(ours, b.get(slice) ?? [])));
}
