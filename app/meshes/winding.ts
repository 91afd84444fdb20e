import { boxOfMesh, type Mesh } from './mesh';

/** Keeps a ray from meeting a vertex or an edge exactly. */
const NUDGE_MM = 1e-6;

/** Tells how many times a mesh encloses a point. */
export class Winding {
  /** The triangles that lie over each square of the xy plane, as linked lists. */
  private readonly first: Int32Array;
  private readonly entries: number[] = [];
  private readonly origin: readonly number[];
  private readonly width: number;

  constructor(
    private readonly mesh: Mesh,
    private readonly cellMm: number,
  ) {
    const { points, triangles } = mesh;
    const { min, max } = boxOfMesh(mesh);
    this.origin = [min[0], min[1]];
    this.width = this.cell(max[0], 0) + 1;
    this.first = new Int32Array(this.width * (this.cell(max[1], 1) + 1)).fill(-1);
    for (let t = 0; t < triangles.length; t += 3) {
      const a = 3 * triangles[t];
      const b = 3 * triangles[t + 1];
      const c = 3 * triangles[t + 2];
      const left = this.cell(Math.min(points[a], points[b], points[c]), 0);
      const right = this.cell(Math.max(points[a], points[b], points[c]), 0);
      const last = this.cell(Math.max(points[a + 1], points[b + 1], points[c + 1]), 1);
      for (let row = this.cell(Math.min(points[a + 1], points[b + 1], points[c + 1]), 1); row <= last; row++) {
        for (let cell = row * this.width + left; cell <= row * this.width + right; cell++)
          this.first[cell] = this.entries.push(t, this.first[cell]) - 2;
      }
    }
  }

  private cell(mm: number, axis: number): number {
    return ((mm - this.origin[axis]) / this.cellMm) | 0;
  }

  /** The triangles above the point that face up, less those that face down. */
  at(nearX: number, nearY: number, z: number): number {
    const x = nearX + NUDGE_MM;
    const y = nearY + Math.PI * NUDGE_MM;
    const cell = this.cell(y, 1) * this.width + this.cell(x, 0);
    if (cell < 0 || cell >= this.first.length) return 0;
    const { points, triangles } = this.mesh;
    let winding = 0;
    for (let at = this.first[cell]; at >= 0; at = this.entries[at + 1]) {
      const a = 3 * triangles[this.entries[at]];
      const b = 3 * triangles[this.entries[at] + 1];
      const c = 3 * triangles[this.entries[at] + 2];
      const byA = (points[b] - x) * (points[c + 1] - y) - (points[b + 1] - y) * (points[c] - x);
      const byB = (points[c] - x) * (points[a + 1] - y) - (points[c + 1] - y) * (points[a] - x);
      const byC = (points[a] - x) * (points[b + 1] - y) - (points[a + 1] - y) * (points[b] - x);
      if (byA * byB <= 0 || byA * byC <= 0) continue;
      if ((byA * points[a + 2] + byB * points[b + 2] + byC * points[c + 2]) / (byA + byB + byC) > z)
        winding += Math.sign(byA);
    }
    return winding;
  }
}
