import { findComponents } from '../imaging/components';
import { boxCentre, boxOf, evenAxis, planeOf, planeSize, type Volume, type Voxels } from '../imaging/grid';
import { Probe } from '../imaging/probe';
import { resample } from '../imaging/resample';
import type { Organ } from '../structures/organs';
import type { Label, LabelledCase } from './labelled-case';
import { seededRandom } from './synthetic/random';

const NOISE_HU = 30;
const THICK_MM = 5;
const CONTRAST_HU = 300;
const TURN = (10 * Math.PI) / 180;
const METAL = { hounsfield: 3071, radiusMm: 21, streakHu: 220, reachMm: 90, rays: 22 };

type Change = (source: LabelledCase) => LabelledCase;

function withVoxels(source: LabelledCase, change: (value: number, index: number) => number): LabelledCase {
  return { ...source, scan: { ...source.scan, data: source.scan.data.map(change) } };
}

/** Moves the scan and every label alike. */
function moved(source: LabelledCase, move: (volume: Volume) => Volume<Float32Array>): LabelledCase {
  const movedLabels = (labels: ReadonlyMap<Organ, Label>): Map<Organ, Label> =>
    new Map(
      [...labels].map(([organ, label]) => {
        const { grid, data } = move(label.mask);
        return [organ, { ...label, mask: { grid, data: new Uint8Array(data.map(Math.round)) } }];
      }),
    );
  const { grid, data } = move(source.scan);
  return {
    ...source,
    scan: { ...source.scan, grid, data: new Int16Array(data.map(Math.round)) },
    labels: movedLabels(source.labels),
    references: source.references && movedLabels(source.references),
  };
}

function turned({ grid, data }: Volume): Volume<Float32Array> {
  const [[midX, midY], [cos, sin]] = [boxCentre(boxOf(grid)), [Math.cos(TURN), Math.sin(TURN)]];
  const [out, size] = [{ grid, data: new Float32Array(data.length) }, planeSize(grid)];
  const probe = new Probe({ ...grid, z: evenAxis(0, 1, 2) });
  const doubled: Voxels = new Float32Array(2 * size);
  grid.z.forEach((_, k) => {
    const plane = planeOf({ grid, data }, k);
    if (plane.every((value) => value === 0)) return;
    doubled.set(plane);
    let i = k * size;
    for (const y of grid.y.map((mm) => mm - midY))
      for (const x of grid.x)
        out.data[i++] = probe
          .moveTo(midX + cos * (x - midX) - sin * y, midY + sin * (x - midX) + cos * y, 0)
          .read(doubled);
  });
  return out;
}

/** A metal ball in the left femoral head, and rays that are mostly dark on the slices that hold it. */
const withHipMetal: Change = (source) => {
  const { grid } = source.scan;
  const mask = source.labels.get('Femur_Head_L')?.mask;
  const femur = mask && findComponents(mask, 0).at(0);
  if (!femur) return source;
  const headZ = femur.box.max[2] - METAL.radiusMm - 2;
  const top = findComponents(
    { grid, data: mask.data.map((value, i) => (grid.z[Math.floor(i / planeSize(grid))] > headZ + 10 ? value : 0)) },
    0,
  );
  const [headX, headY] = top[0].centroid;
  return withVoxels(source, (value, i) => {
    const dz = grid.z[Math.floor(i / planeSize(grid))] - headZ;
    if (Math.abs(dz) > METAL.radiusMm || value < -500) return value;
    const [dx, dy] = [grid.x[i % grid.x.length] - headX, grid.y[Math.floor(i / grid.x.length) % grid.y.length] - headY];
    if (Math.hypot(dx, dy, dz) < METAL.radiusMm) return METAL.hounsfield;
    const angle = Math.atan2(dy, dx);
    const rays = Math.sin(METAL.rays * angle + dz / 5) * Math.sin(7 * angle + 1) - 0.3;
    return value + METAL.streakHu * rays * Math.exp(-Math.hypot(dx, dy) / METAL.reachMm);
  });
};

/** Simulated changes to a real scan, to see how much each costs a model. docs/model-card.md gives their sizes. */
export const PERTURBATIONS = {
  noise(source) {
    const random = seededRandom(1);
    // Three even draws make a bell with a standard deviation of 1.
    const table = Float32Array.from(
      { length: 65_521 },
      () => NOISE_HU * (random(-1, 1) + random(-1, 1) + random(-1, 1)),
    );
    return withVoxels(source, (value, i) => Math.round(value + table[i % table.length]));
  },
  'thick-slices'(source) {
    const { z } = source.scan.grid;
    const thick = evenAxis(z[0] + THICK_MM / 2, THICK_MM, Math.floor((z[z.length - 1] - z[0]) / THICK_MM));
    return moved(source, (volume) => resample(volume, { ...volume.grid, z: thick }));
  },
  contrast(source) {
    const bladder = source.labels.get('Bladder')?.mask.data;
    // Only urine takes up contrast: the wall is denser, and fat that the label took in is thinner.
    return withVoxels(source, (value, i) => (bladder?.[i] && value > -25 ? value + CONTRAST_HU : value));
  },
  'hip-metal': withHipMetal,
  rotation: (source) => moved(source, turned),
} satisfies Record<string, Change>;

export type Perturbation = keyof typeof PERTURBATIONS;
