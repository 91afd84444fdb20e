import {
  coveringGrid,
  cropGrid,
  boxOf,
  evenAxis,
  firstAtOrAbove,
  padBox,
  planeSize,
  voxelCount,
  type Grid,
  type Volume,
} from '../../imaging/grid';
import { PATIENT_FRAME } from '../../imaging/orientation';
import { resample } from '../../imaging/resample';
import { allocateScan, type Scan } from '../../imaging/scan';
import type { StandardName } from '../../structures/organs';
import type { Slices } from '../../structures/structure';
import { traceVolume } from '../../structures/trace';
import { pelvisAnatomy, type Part } from './anatomy';
import { seededRandom, type Random } from './random';

const GRID: Grid = { x: evenAxis(-239.375, 1.25, 384), y: evenAxis(-179.375, 1.25, 288), z: evenAxis(-93, 3, 80) };
const WARP_MM = 2.5;
/** Shapes are evaluated this far apart and interpolated: distances are smooth, and it is four times as fast. */
const SHAPE_SPACING_MM = 2.5;
const COUCH_TOP_MM = 142;

function smoothNoise(random: Random, grainMm: number): Float32Array {
  const grid = coveringGrid(boxOf(GRID), grainMm);
  return resample({ grid, data: new Float32Array(voxelCount(grid)).map(() => random(-1.5, 1.5)) }, GRID).data;
}

/** Millimetres inside the part's surface, on the scan's voxels around it. A gentle warp breaks the symmetry. */
function depthField({ shape }: Part, phases: readonly number[]): Volume<Float32Array> {
  const grid = cropGrid(GRID, padBox(shape.box, WARP_MM + 4));
  if (voxelCount(grid) === 0) return { grid, data: new Float32Array() };
  const sparse = { ...coveringGrid(boxOf(grid), SHAPE_SPACING_MM), z: grid.z };
  const data = new Float32Array(voxelCount(sparse));
  let index = 0;
  for (const z of sparse.z) {
    const lift = sparse.x.map((x) => WARP_MM * Math.sin(x / 47 + phases[0]));
    const push = sparse.x.map((x) => WARP_MM * Math.sin(x / 19 + z / 37 + phases[1]));
    for (const y of sparse.y) {
      const slide = WARP_MM * Math.sin(y / 17 + z / 29 + phases[2]);
      for (let i = 0; i < sparse.x.length; i++)
        data[index++] = -shape.distance(sparse.x[i] + slide, y + push[i], z + lift[i]);
    }
  }
  return resample({ grid: sparse, data }, grid);
}

function paint(image: Float32Array, part: Part, { grid, data }: Volume<Float32Array>, texture: Float32Array): void {
  const [left, top, bottom] = (['x', 'y', 'z'] as const).map((axis) => firstAtOrAbove(GRID[axis], grid[axis][0]));
  for (let k = 0, index = 0; k < grid.z.length; k++) {
    for (let j = 0; j < grid.y.length; j++) {
      let at = (bottom + k) * planeSize(GRID) + (top + j) * GRID.x.length + left;
      for (let i = 0; i < grid.x.length; i++, index++, at++) {
        const cover = Math.min(data[index] / 1.6 + 0.5, 1);
        if (cover > 0) image[at] += cover * (part.hounsfield(data[index], texture[at]) - image[at]);
      }
    }
  }
}

function paintCouch(image: Float32Array): void {
  const [left, right] = [firstAtOrAbove(GRID.x, -225), firstAtOrAbove(GRID.x, 225)];
  for (let row = 0; row < GRID.y.length * GRID.z.length; row++) {
    const depthMm = GRID.y[row % GRID.y.length] - COUCH_TOP_MM;
    const isShell = depthMm < 2.5 || depthMm > 27.5;
    if (depthMm >= 0 && depthMm <= 30)
      image.fill(isShell ? 150 : -900, row * GRID.x.length + left, row * GRID.x.length + right);
  }
}

/** A procedural pelvic CT with its true contours. The same seed gives the same voxels. Femurs run to the scan's end. */
export function syntheticPelvis(seed: number): { scan: Scan; contours: Map<StandardName, Slices> } {
  const random = seededRandom(seed);
  const phases = [random(0, 7), random(0, 7), random(0, 7)];
  const texture = smoothNoise(random, 8);
  const image = new Float32Array(voxelCount(GRID)).fill(-1000);
  const contours = new Map<StandardName, Slices>();
  paintCouch(image);
  for (const part of pelvisAnatomy(random)) {
    const depth = depthField(part, phases);
    paint(image, part, depth, texture);
    if (part.structure) contours.set(part.structure, traceVolume(depth, 0, GRID));
  }
  const noise = new Float32Array(1 << 16).map(() => random(-10, 10) + random(-10, 10));
  const data = allocateScan('synthetic pelvis', GRID);
  for (let row = 0; row < data.length; row += GRID.x.length) {
    const offset = Math.floor(random(0, noise.length - GRID.x.length));
    for (let i = 0; i < GRID.x.length; i++) data[row + i] = image[row + i] + noise[offset + i];
  }
  return { scan: { grid: GRID, frame: PATIENT_FRAME, data }, contours };
}
