import { padBox, unionBox, type Box } from '../../imaging/grid';
import { dot, subtract, type Vec3 } from '../../imaging/vector';

/** A solid, as an approximate signed distance in millimetres that is negative inside. */
export interface Shape {
  readonly box: Box;
  distance(x: number, y: number, z: number): number;
}

/** A centre and a radius. */
export type Ball = readonly [x: number, y: number, z: number, radiusMm: number];

export function ellipsoid([cx, cy, cz]: Vec3, [rx, ry, rz]: Vec3): Shape {
  const least = Math.min(rx, ry, rz);
  return {
    box: padBox({ min: [cx, cy, cz], max: [cx, cy, cz] }, [rx, ry, rz]),
    distance: (x, y, z) => (Math.sqrt(((x - cx) / rx) ** 2 + ((y - cy) / ry) ** 2 + ((z - cz) / rz) ** 2) - 1) * least,
  };
}

function taperedCapsule([ax, ay, az, ra]: Ball, [bx, by, bz, rb]: Ball): Shape {
  const along = subtract([bx, by, bz], [ax, ay, az]);
  const [ux, uy, uz] = along;
  const lengthSquared = dot(along, along);
  return {
    box: unionBox(ellipsoid([ax, ay, az], [ra, ra, ra]).box, ellipsoid([bx, by, bz], [rb, rb, rb]).box),
    distance(x, y, z) {
      const t = Math.min(Math.max(((x - ax) * ux + (y - ay) * uy + (z - az) * uz) / lengthSquared, 0), 1);
      return Math.sqrt((x - ax - t * ux) ** 2 + (y - ay - t * uy) ** 2 + (z - az - t * uz) ** 2) - ra - t * (rb - ra);
    },
  };
}

/** The union, with creases rounded over `roundingMm`. */
export function blend(roundingMm: number, ...shapes: Shape[]): Shape {
  return {
    box: padBox(shapes.map((shape) => shape.box).reduce(unionBox), roundingMm / 4),
    distance(x, y, z) {
      let nearest = 1e6;
      for (const shape of shapes) {
        const next = shape.distance(x, y, z);
        const overlap = Math.max(roundingMm - Math.abs(nearest - next), 0);
        nearest = Math.min(nearest, next) - (overlap * overlap) / (4 * roundingMm);
      }
      return nearest;
    },
  };
}

export function tube(...balls: Ball[]): Shape {
  return blend(1, ...balls.slice(1).map((ball, i) => taperedCapsule(balls[i], ball)));
}

export function without(shape: Shape, cut: Shape, gapMm = 0): Shape {
  return { box: shape.box, distance: (x, y, z) => Math.max(shape.distance(x, y, z), gapMm - cut.distance(x, y, z)) };
}

/** The shape on the other side of the midline. */
export function mirrored(shape: Shape): Shape {
  const { min, max } = shape.box;
  return {
    box: { min: [-max[0], min[1], min[2]], max: [-min[0], max[1], max[2]] },
    distance: (x, y, z) => shape.distance(-x, y, z),
  };
}
