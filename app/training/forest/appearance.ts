import type { ForestPlan } from '../../engines/forest/plan';
import { DepthProbe } from '../../imaging/depth';
import { boxCentre, type Volume } from '../../imaging/grid';
import { Probe } from '../../imaging/probe';
import type { Random } from '../synthetic/random';
import type { Patient } from './patient';

const NOISE_VALUES = 4096;
const WALL_MM = 3;

/** Changes a value, given its depth in an organ and its y. */
type Change = (hounsfield: number, depthMm: number, yMm: number) => number;

function bladderChange(random: Random): Change {
  const added = random(0, 1) < 0.15 ? random(40, 260) : random(-12, 18);
  return (hounsfield, depthMm) => hounsfield + added * Math.min(depthMm / WALL_MM, 1);
}

function rectumChange(random: Random, middleYMm: number): Change {
  const [chance, filling, levelMm] = [random(0, 1), random(-10, 25), middleYMm + random(-15, 15)];
  if (chance < 0.4) return (hounsfield) => Math.max(hounsfield, filling);
  if (chance < 0.55)
    return (hounsfield, depthMm, yMm) => (depthMm > 1.5 * WALL_MM && yMm < levelMm ? -1000 : hounsfield);
  return (hounsfield) => hounsfield;
}

/** The patient's image at some points, with another bladder filling, rectal content and scanner. */
export function variedImage(
  patient: Patient,
  image: Volume<Uint8Array>,
  [x, y, z]: readonly Float32Array[],
  { window: [low, high] }: ForestPlan,
  spacingMm: number,
  random: Random,
): Float32Array {
  const perCode = (high - low) / 255;
  const probe = new Probe(image.grid);
  const values = new Float32Array(x.length);
  for (let i = 0; i < x.length; i++) values[i] = low + perCode * probe.moveTo(x[i], y[i], z[i]).read(image.data);

  const { Bladder: bladder, Rectum: rectum } = patient.organs;
  const rectumYMm = rectum ? boxCentre(rectum.box)[1] : 0;
  for (const [shape, change] of [
    [bladder, bladderChange(random)],
    [rectum, rectumChange(random, rectumYMm)],
  ] as const) {
    if (!shape) continue;
    const [depths, { min, max }] = [new DepthProbe(shape.depths), shape.box];
    for (let i = 0; i < x.length; i++) {
      if (x[i] < min[0] || x[i] > max[0] || y[i] < min[1] || y[i] > max[1] || z[i] < min[2] || z[i] > max[2]) continue;
      const depthMm = depths.depthAt(x[i], y[i], z[i]);
      if (depthMm > 0) values[i] = change(values[i], depthMm, y[i]);
    }
  }

  const [gain, offset, noiseHu] = [random(0.85, 1.2), random(-12, 12), (random(0, 1) ** 2 * 45) / spacingMm];
  const noise = new Float32Array(NOISE_VALUES).map(() => noiseHu * (random(-1, 1) + random(-1, 1)));
  for (let i = 0, state = 1; i < values.length; i++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    // What the window cut off stays cut off.
    const isCut = values[i] < low + 1 || values[i] > high - 1;
    const code = ((isCut ? values[i] : gain * values[i] + offset + noise[state >>> 20]) - low) / perCode;
    values[i] = code < 0 ? 0 : code > 255 ? 255 : code;
  }
  return values;
}
