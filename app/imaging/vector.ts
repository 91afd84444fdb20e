export type Vec3 = readonly [number, number, number];

export const vector = (component: (axis: 0 | 1 | 2) => number): Vec3 => [component(0), component(1), component(2)];
export const add = (a: Vec3, b: Vec3): Vec3 => vector((i) => a[i] + b[i]);
export const subtract = (a: Vec3, b: Vec3): Vec3 => vector((i) => a[i] - b[i]);
export const scale = (a: Vec3, factor: number): Vec3 => vector((i) => a[i] * factor);
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const distance = (a: Vec3, b: Vec3): number => Math.hypot(...subtract(a, b));
export const unit = (a: Vec3): Vec3 => scale(a, 1 / Math.hypot(...a));
export const centroid = (points: readonly Vec3[]): Vec3 => scale(points.reduce(add), 1 / points.length);
export const cross = (a: Vec3, b: Vec3): Vec3 =>
  vector((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
