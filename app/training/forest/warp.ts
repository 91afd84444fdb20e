import { Matrix, inverse } from 'ml-matrix';
import { range } from '../../collections';
import { boxCentre, boxOf, coveringGrid, voxelCount, type Grid } from '../../imaging/grid';
import { resample } from '../../imaging/resample';
import { add, dot, scale, subtract, unit, vector, type Vec3 } from '../../imaging/vector';
import { ORGANS, type Organ } from '../../structures/organs';
import type { Random } from '../synthetic/random';
import type { Patient } from './patient';

const MOST_DEGREES = [10, 5, 7];
/** Wavelength and greatest amplitude of each ripple, in millimetres. */
const RIPPLES = [260, 260, 200, 200, 130, 130, 90, 90, 60, 60].map((lengthMm) => [lengthMm, lengthMm / 42]);
/** The most by which an organ is shrunk or swollen, as the logarithm of its scale. */
const SWELLING: Record<Organ, number> = {
  Prostate: 0.25,
  Bladder: 0.4,
  Rectum: 0.3,
  Femur_Head_L: 0.06,
  Femur_Head_R: 0.06,
};
const LATTICE_MM = 7;

export const mirrorOf = (organ: Organ): Organ =>
  organ === 'Femur_Head_L' ? 'Femur_Head_R' : organ === 'Femur_Head_R' ? 'Femur_Head_L' : organ;

function turn(axis: number, radians: number): Matrix {
  const [u, v, matrix] = [(axis + 1) % 3, (axis + 2) % 3, Matrix.eye(3)];
  return matrix
    .set(u, u, Math.cos(radians))
    .set(v, v, Math.cos(radians))
    .set(u, v, -Math.sin(radians))
    .set(v, u, Math.sin(radians));
}

const rowsOf = (matrix: Matrix): Vec3[] => matrix.to2DArray().map((row) => vector((a) => row[a]));

/** A random change of anatomy: it takes each point of a copy to the point of the patient that is shown there. */
export class Warp {
  readonly isMirrored: boolean;
  private readonly centre: Vec3;
  private readonly linear: Vec3[];
  private readonly inverse: Vec3[];
  private readonly ripples: { along: Vec3; phase: number; shift: Vec3 }[];
  private readonly swellings: { centre: Vec3; fixed: Vec3; radii: Vec3; pull: Vec3 }[];

  constructor(patient: Patient, random: Random) {
    const direction = (): Vec3 => unit(vector(() => random(-1, 1)));
    const size = random(-0.12, 0.12);
    this.isMirrored = random(0, 1) < 0.5;
    this.centre = boxCentre(patient.pelvis);
    const stretch = vector((a) => (a === 0 && this.isMirrored ? -1 : 1) * Math.exp(size + random(-0.09, 0.09)));
    const linear = MOST_DEGREES.reduce(
      (matrix, most, axis) => turn(axis, (random(-most, most) * Math.PI) / 180).mmul(matrix),
      Matrix.diag([...stretch]),
    );
    [this.linear, this.inverse] = [rowsOf(linear), rowsOf(inverse(linear))];
    this.ripples = RIPPLES.map(([lengthMm, mostMm]) => ({
      along: scale(direction(), (2 * Math.PI) / lengthMm),
      phase: random(0, 2 * Math.PI),
      shift: scale(direction(), random(0, mostMm)),
    }));
    this.swellings = ORGANS.flatMap((organ) => {
      const box = patient.organs[organ]?.box;
      if (!box) return [];
      const [centre, amount] = [boxCentre(box), random(-1, 1)];
      const radii = vector((a) => (box.max[a] - box.min[a]) / 2 + 6);
      const pull = vector((a) => {
        const logScale = SWELLING[organ] * (amount + random(-0.4, 0.4)) * (organ === 'Rectum' && a === 2 ? 0.4 : 1);
        return Math.max(1 - Math.exp(-logScale), -0.5);
      });
      // A bladder fills upwards from its base.
      return [{ centre, radii, pull, fixed: organ === 'Bladder' ? subtract(centre, [0, 0, 0.6 * radii[2]]) : centre }];
    });
  }

  private write(x: number, y: number, z: number, to: Float64Array): void {
    const offset: Vec3 = [x - this.centre[0], y - this.centre[1], z - this.centre[2]];
    for (let a = 0; a < 3; a++) to[a] = this.centre[a] + dot(this.linear[a], offset);
    for (const { along, phase, shift } of this.ripples) {
      const height = Math.sin(dot(along, offset) + phase);
      for (let a = 0; a < 3; a++) to[a] += height * shift[a];
    }
    for (const { centre, fixed, radii, pull } of this.swellings) {
      let squared = 0;
      for (let a = 0; a < 3; a++) squared += ((to[a] - centre[a]) / radii[a]) ** 2;
      const reach = squared > 30 ? 0 : Math.exp(-0.3 * squared);
      for (let a = 0; a < 3; a++) to[a] -= reach * pull[a] * (to[a] - fixed[a]);
    }
  }

  /** The patient's x, y and z for each voxel of a grid in the copy. */
  pointsOf(grid: Grid): Float32Array[] {
    const lattice = coveringGrid(boxOf(grid), Math.max(LATTICE_MM, 2 * (grid.x[1] - grid.x[0])));
    const axes = range(0, 3).map(() => new Float32Array(voxelCount(lattice)));
    const point = new Float64Array(3);
    let i = 0;
    for (const z of lattice.z) {
      for (const y of lattice.y) {
        for (const x of lattice.x) {
          this.write(x, y, z, point);
          for (let a = 0; a < 3; a++) axes[a][i] = point[a];
          i++;
        }
      }
    }
    return axes.map((data) => resample({ grid: lattice, data }, grid).data);
  }

  /** A displacement in the patient as one in the copy. Local stretch is left out; a zero stays exactly zero. */
  toCopy(displacement: Vec3): Vec3 {
    return vector((a) => dot(this.inverse[a], displacement));
  }

  /** Where a point of the patient shows in the copy. */
  locate(target: Vec3): Vec3 {
    const reached = new Float64Array(3);
    let point = this.centre;
    for (let step = 0; step < 10; step++) {
      this.write(...point, reached);
      point = add(point, scale(this.toCopy(vector((a) => target[a] - reached[a])), 0.7));
    }
    return point;
  }
}
