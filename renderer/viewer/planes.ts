import type { Box } from '../../app/imaging/grid';
import { vector, type Vec3 } from '../../app/imaging/vector';
import type { Point } from '../../app/structures/loop';

export const PLANE_NAMES = ['axial', 'sagittal', 'coronal'] as const;
export type PlaneName = (typeof PLANE_NAMES)[number];
export type ViewName = PlaneName | 'surface';

interface Plane {
  readonly label: string;
  /** The grid axes that run across the view, along it and through it. */
  readonly across: 0 | 1;
  readonly along: 1 | 2;
  readonly through: 0 | 1 | 2;
  /** 1 where `along` rises down the screen. */
  readonly downward: 1 | -1;
  /** At the top, right, bottom and left. */
  readonly letters: string;
}

export const PLANES: Record<PlaneName, Plane> = {
  axial: { label: 'Axial', across: 0, along: 1, through: 2, downward: 1, letters: 'ALPR' },
  sagittal: { label: 'Sagittal', across: 1, along: 2, through: 0, downward: -1, letters: 'SPIA' },
  coronal: { label: 'Coronal', across: 0, along: 2, through: 1, downward: -1, letters: 'SLIR' },
};

/** What a view must show, whatever its size on screen. */
export interface Camera {
  readonly centre: Point;
  readonly spanMm: Point;
}

/** A camera in a view of a given size, in CSS pixels. */
export interface Projection {
  readonly plane: PlaneName;
  readonly centre: Point;
  readonly mmPerPixel: number;
  readonly width: number;
  readonly height: number;
}

export const inPlane = (plane: PlaneName, point: Vec3): Point => [
  point[PLANES[plane].across],
  point[PLANES[plane].along],
];

/** A point of the view, at the depth of `cursor`. */
export function inScan(plane: PlaneName, [u, v]: Point, cursor: Vec3): Vec3 {
  const { across, along } = PLANES[plane];
  return vector((a) => (a === across ? u : a === along ? v : cursor[a]));
}

export function cameraOn(plane: PlaneName, box: Box): Camera {
  const [min, max] = [inPlane(plane, box.min), inPlane(plane, box.max)];
  return { centre: [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2], spanMm: [max[0] - min[0], max[1] - min[1]] };
}

export function project(plane: PlaneName, { centre, spanMm }: Camera, width: number, height: number): Projection {
  return { plane, centre, width, height, mmPerPixel: Math.max(spanMm[0] / width, spanMm[1] / height) };
}

export function toScreen({ plane, centre, mmPerPixel, width, height }: Projection, [u, v]: Point): Point {
  return [
    width / 2 + (u - centre[0]) / mmPerPixel,
    height / 2 + (PLANES[plane].downward * (v - centre[1])) / mmPerPixel,
  ];
}

export function fromScreen({ plane, centre, mmPerPixel, width, height }: Projection, [x, y]: Point): Point {
  return [centre[0] + (x - width / 2) * mmPerPixel, centre[1] + PLANES[plane].downward * (y - height / 2) * mmPerPixel];
}
