import { clamp } from '../collections';
import { distanceTo } from './distance';
import { gaussianBlur } from './filters';
import { boxOf, cellWidth, type Box, type Volume } from './grid';
import { Probe } from './probe';
import { vector, type Vec3 } from './vector';

/** The distance in millimetres to the surface where an even, cubic volume crosses `level`. It is positive inside. */
export function depthBelow({ grid, data }: Volume, level: number): Volume<Float32Array> {
  const spacingMm = cellWidth(grid.x);
  const [inside, outside] = [new Uint8Array(data.length), new Uint8Array(data.length)];
  for (let i = 0; i < data.length; i++) (data[i] > level ? inside : outside)[i] = 1;
  const [toInside, depth] = [distanceTo(inside, grid), distanceTo(outside, grid)];
  for (let i = 0; i < data.length; i++) depth[i] = inside[i] ? depth[i] - spacingMm / 2 : spacingMm / 2 - toInside[i];
  return gaussianBlur(
    { grid, data: depth },
    vector(() => 0.7 * spacingMm),
  );
}

/** Reads a volume of depths at any point, also beyond it. */
export class DepthProbe {
  private readonly probe: Probe;
  private readonly box: Box;
  private readonly stepMm: number;

  constructor(private readonly depths: Volume<Float32Array>) {
    this.probe = new Probe(depths.grid);
    this.box = boxOf(depths.grid);
    this.stepMm = cellWidth(depths.grid.x);
  }

  depthAt(x: number, y: number, z: number): number {
    const { min, max } = this.box;
    const dx = x < min[0] ? min[0] - x : x > max[0] ? x - max[0] : 0;
    const dy = y < min[1] ? min[1] - y : y > max[1] ? y - max[1] : 0;
    const dz = z < min[2] ? min[2] - z : z > max[2] ? z - max[2] : 0;
    return this.probe.moveTo(x, y, z).read(this.depths.data) - Math.sqrt(dx * dx + dy * dy + dz * dz);
  }

  /** The nearest point of the surface. From beyond the volume, it is the one nearest to the volume's edge. */
  surfaceNear(point: Vec3): Vec3 {
    const { box, stepMm } = this;
    const [x, y, z] = vector((a) => clamp(point[a], box.min[a] + stepMm, box.max[a] - stepMm));
    const dx = this.depthAt(x + stepMm, y, z) - this.depthAt(x - stepMm, y, z);
    const dy = this.depthAt(x, y + stepMm, z) - this.depthAt(x, y - stepMm, z);
    const dz = this.depthAt(x, y, z + stepMm) - this.depthAt(x, y, z - stepMm);
    const along = this.depthAt(x, y, z) / (Math.sqrt(dx * dx + dy * dy + dz * dz) || 1);
    return [x - along * dx, y - along * dy, z - along * dz];
  }
}
