import { Matrix, SingularValueDecomposition, determinant } from 'ml-matrix';

export type Transform = 'translation' | 'rigid' | 'affine';

function meanOf(points: Float64Array): number[] {
  const mean = [0, 0, 0];
  for (let i = 0; i < points.length; i++) mean[i % 3] += (3 * points[i]) / points.length;
  return mean;
}

function covariance(a: Float64Array, b: Float64Array): Matrix {
  const [meanA, meanB] = [meanOf(a), meanOf(b)];
  return Matrix.zeros(3, 3).apply(function (this: Matrix, row, column) {
    let total = 0;
    for (let i = 0; i < a.length; i += 3) total += (a[i + row] - meanA[row]) * (b[i + column] - meanB[column]);
    this.set(row, column, total);
  });
}

function linearPart(from: Float64Array, to: Float64Array, kind: Transform): Matrix {
  if (kind === 'translation') return Matrix.eye(3);
  const cross = covariance(to, from);
  if (kind === 'affine') return cross.mmul(new SingularValueDecomposition(covariance(from, from)).inverse());
  // Kabsch's rotation, kept from becoming a reflection.
  const { leftSingularVectors: u, rightSingularVectors: v } = new SingularValueDecomposition(cross);
  return u.mmul(Matrix.diag([1, 1, determinant(u) * determinant(v)])).mmul(v.transpose());
}

/** The points `from`, under the transform of this kind that brings them nearest to `to` in least squares. */
export function transformedTowards(from: Float64Array, to: Float64Array, kind: Transform): Float64Array {
  const [source, target] = [meanOf(from), meanOf(to)];
  const linear = linearPart(from, to, kind).to2DArray();
  const moved = new Float64Array(from.length);
  linear.forEach(([byX, byY, byZ], axis) => {
    const offset = target[axis] - byX * source[0] - byY * source[1] - byZ * source[2];
    for (let i = 0; i < from.length; i += 3)
      moved[i + axis] = offset + byX * from[i] + byY * from[i + 1] + byZ * from[i + 2];
  });
  return moved;
}
