import { nextCorner, previousCorner, type Mesh } from './mesh';

const LONGEST = 4 / 3;
const SHORTEST = 0.6;
const REMOVED = -1;

/** One pass of edits. No two share a vertex, so the neighbours found at the start stay true for each of them. */
class Pass {
  private readonly points: number[];
  private readonly triangles: number[];
  /** Each vertex's corners, as a linked list. */
  private readonly firstCorner: Int32Array;
  private readonly otherCorner: Int32Array;
  private readonly valences: Int32Array;
  private readonly isUsed: Uint8Array;

  constructor(private readonly mesh: Mesh) {
    this.points = Array.from(mesh.points);
    this.triangles = Array.from(mesh.triangles);
    const vertexCount = mesh.points.length / 3;
    this.firstCorner = new Int32Array(vertexCount).fill(-1);
    this.otherCorner = new Int32Array(mesh.triangles.length);
    this.valences = new Int32Array(vertexCount);
    this.isUsed = new Uint8Array(vertexCount);
    for (let corner = 0; corner < mesh.triangles.length; corner++) {
      const vertex = mesh.triangles[corner];
      this.otherCorner[corner] = this.firstCorner[vertex];
      this.firstCorner[vertex] = corner;
      this.valences[vertex]++;
    }
  }

  /** The corner of `from` at which its edge to `to` starts, or -1. */
  private edge(from: number, to: number): number {
    let corner = this.firstCorner[from];
    while (corner >= 0 && this.mesh.triangles[nextCorner(corner)] !== to) corner = this.otherCorner[corner];
    return corner;
  }

  private cornersOf(vertex: number): number[] {
    const corners = [];
    for (let corner = this.firstCorner[vertex]; corner >= 0; corner = this.otherCorner[corner]) corners.push(corner);
    return corners;
  }

  private length(a: number, b: number): number {
    const { points } = this.mesh;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) squared += (points[3 * a + axis] - points[3 * b + axis]) ** 2;
    return Math.sqrt(squared);
  }

  private placeBetween(vertex: number, a: number, b: number): void {
    const { points } = this;
    for (let axis = 0; axis < 3; axis++) points[3 * vertex + axis] = (points[3 * a + axis] + points[3 * b + axis]) / 2;
  }

  /** Merges b into a, unless they share a neighbour besides the two across the edge: that would pinch the surface. */
  private collapse(a: number, b: number, sides: readonly number[]): boolean {
    const corners = this.cornersOf(b);
    const ring = corners.map((corner) => this.mesh.triangles[nextCorner(corner)]);
    if (ring.some((vertex) => this.isUsed[vertex]) || ring.filter((vertex) => this.edge(a, vertex) >= 0).length !== 2)
      return false;
    for (const corner of corners) this.triangles[corner] = a;
    for (const corner of sides) this.triangles.fill(REMOVED, corner - (corner % 3), corner - (corner % 3) + 3);
    for (const vertex of ring) this.isUsed[vertex] = 1;
    this.placeBetween(a, a, b);
    return true;
  }

  /** Splits, collapses or flips the edge from a to b, whose triangles are abc and bad. */
  edit(corner: number, edgeMm: number): void {
    const { isUsed, valences, triangles } = this;
    const a = this.mesh.triangles[corner];
    const b = this.mesh.triangles[nextCorner(corner)];
    if (a > b || isUsed[a] || isUsed[b]) return;
    const opposite = this.edge(b, a);
    const c = this.mesh.triangles[previousCorner(corner)];
    const d = this.mesh.triangles[previousCorner(opposite)];
    if (isUsed[c] || isUsed[d]) return;
    const lengthMm = this.length(a, b);
    if (lengthMm > LONGEST * edgeMm) {
      const middle = this.points.length / 3;
      this.placeBetween(middle, a, b);
      triangles[corner] = triangles[opposite] = middle;
      triangles.push(a, middle, c, b, middle, d);
    } else if (lengthMm < SHORTEST * edgeMm) {
      if (valences[c] <= 3 || valences[d] <= 3 || !this.collapse(a, b, [corner, opposite])) return;
    } else {
      const evensValences = valences[a] + valences[b] - valences[c] - valences[d] > 2;
      if (!evensValences || this.edge(c, d) >= 0 || this.length(c, d) > LONGEST * edgeMm) return;
      triangles[corner] = d;
      triangles[opposite] = c;
    }
    isUsed[a] = isUsed[b] = isUsed[c] = isUsed[d] = 1;
  }

  result(): Mesh {
    const numbers = new Int32Array(this.points.length / 3).fill(-1);
    const points = new Float64Array(this.points.length);
    const triangles = new Int32Array(this.triangles.length);
    let [vertices, corners] = [0, 0];
    for (const vertex of this.triangles) {
      if (vertex === REMOVED) continue;
      if (numbers[vertex] < 0) {
        for (let axis = 0; axis < 3; axis++) points[3 * vertices + axis] = this.points[3 * vertex + axis];
        numbers[vertex] = vertices++;
      }
      triangles[corners++] = numbers[vertex];
    }
    return { points: points.subarray(0, 3 * vertices), triangles: triangles.subarray(0, corners) };
  }
}

/** Brings the edges nearer to `edgeMm` (Botsch and Kobbelt 2004). The surface stays closed and keeps its genus. */
export function remeshed(mesh: Mesh, edgeMm: number): Mesh {
  const pass = new Pass(mesh);
  for (let corner = 0; corner < mesh.triangles.length; corner++) pass.edit(corner, edgeMm);
  return pass.result();
}
