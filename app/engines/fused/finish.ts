import type { Grid, Volume } from '../../imaging/grid';
import { resample } from '../../imaging/resample';
import { doubtOf } from '../../review/doubt';
import { largestPiece } from '../../structures/clean-up';
import { withFemurCut } from '../../structures/femur-cut';
import type { Organ } from '../../structures/organs';
import type { Slices } from '../../structures/structure';
import type { OrganResult } from '../engine';
import { LIKELIHOOD, channelOf, type Field } from '../forest/field';

/** An organ's mesh as it was cut on the slices, and the probabilities that led to it. */
export interface Draft {
  readonly organ: Organ;
  readonly cut: Slices;
  readonly opinions: readonly Volume<Float32Array>[];
  readonly field?: Field;
}

function likelihoodOn(grid: Grid, field: Field): Volume<Float32Array> {
  const { data } = resample(channelOf(field, LIKELIHOOD), grid);
  for (let i = 0; i < data.length; i++) data[i] /= 255;
  return { grid, data };
}

export function finishOrgan({ organ, cut, opinions, field }: Draft, grid: Grid, femurLengthMm: number): OrganResult {
  const whole = largestPiece(cut, grid);
  const slices = withFemurCut(organ, whole, grid.z, femurLengthMm);
  const all = field ? [...opinions, likelihoodOn(opinions[0].grid, field)] : opinions;
  return { slices, doubt: doubtOf(organ, slices, whole, all, grid) };
}
