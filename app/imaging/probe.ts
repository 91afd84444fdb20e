import { cellWidth, type Grid, type Voxels } from './grid';

/** Trilinear interpolation at any point of an even grid with at least two voxels a side. Points beyond repeat its edge. */
export class Probe {
  private readonly origin: Float64Array;
  private readonly perMm: Float64Array;
  private readonly last: Float64Array;
  private readonly columns: number;
  private readonly plane: number;
  private readonly fractions = new Float64Array(3);
  private corner = 0;

  constructor({ x, y, z }: Grid) {
    this.origin = Float64Array.of(x[0], y[0], z[0]);
    this.perMm = Float64Array.from([x, y, z], (axis) => 1 / cellWidth(axis));
    this.last = Float64Array.from([x, y, z], (axis) => axis.length - 1.0001);
    this.columns = x.length;
    this.plane = x.length * y.length;
  }

  private below(axis: number, mm: number): number {
    const index = (mm - this.origin[axis]) * this.perMm[axis];
    const held = index < 0 ? 0 : index > this.last[axis] ? this.last[axis] : index;
    this.fractions[axis] = held - (held | 0);
    return held | 0;
  }

  moveTo(x: number, y: number, z: number): this {
    this.corner = this.below(0, x) + this.below(1, y) * this.columns + this.below(2, z) * this.plane;
    return this;
  }

  /** `data` holds `channels` values a voxel. */
  read(data: Voxels, channels = 1, channel = 0): number {
    const { fractions } = this;
    const down = this.columns * channels;
    let value = 0;
    for (let k = 0, at = this.corner * channels + channel; k < 2; k++, at += this.plane * channels) {
      const front = data[at] + fractions[0] * (data[at + channels] - data[at]);
      const back = data[at + down] + fractions[0] * (data[at + down + channels] - data[at + down]);
      value += (k === 0 ? 1 - fractions[2] : fractions[2]) * (front + fractions[1] * (back - front));
    }
    return value;
  }
}
