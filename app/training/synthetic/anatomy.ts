import { range } from '../../collections';
import type { Organ } from '../../structures/organs';
import type { Random } from './random';
import { blend, ellipsoid, mirrored, tube, without, type Ball, type Shape } from './shapes';

/** One tissue, painted over those before it. Coordinates are millimetres from the prostate's centre. */
export interface Part {
  readonly shape: Shape;
  /** The tissue's density at a depth below its surface, given a smooth texture between about -1 and 1. */
  hounsfield(depthMm: number, texture: number): number;
  readonly structure?: Organ | 'External';
}

const plain = (mean: number, mottle: number) => (_: number, texture: number) => mean + mottle * texture;
const walled =
  (wallMm: number, wall: number, inside: (depthMm: number, texture: number) => number) =>
  (depthMm: number, texture: number) => {
    const share = Math.min(Math.max((depthMm - wallMm) / 1.5 + 0.5, 0), 1);
    return wall + share * (inside(depthMm, texture) - wall);
  };
const bothSides = (shapes: Shape[]): Shape[] => shapes.flatMap((shape) => [shape, mirrored(shape)]);

function trunk(random: Random): Shape {
  const fat = random(0, 22);
  const thigh = tube([88, 12, -20, 82 + fat / 2], [98, 8, -220, 74 + fat / 2]);
  const buttock = ellipsoid([62, 62, 10], [82, 62 + fat / 2, 95]);
  return blend(
    22,
    ellipsoid([0, 0, 120], [158 + fat, 104 + fat, 175]),
    ...bothSides([thigh, buttock]),
    ellipsoid([0, -62, -70], [24, 30, 42]),
  );
}

function muscles(): Shape[] {
  return bothSides([
    without(ellipsoid([80, 68, 8], [72, 40, 88]), ellipsoid([30, 40, -5], [48, 36, 110])), // gluteus maximus
    ellipsoid([122, 18, 80], [27, 52, 62]), // gluteus medius
    ellipsoid([112, -18, -105], [46, 48, 112]), // quadriceps
    ellipsoid([56, -4, -82], [36, 42, 72]), // adductors
    ellipsoid([78, 48, -110], [32, 25, 72]), // hamstrings
    tube([50, 18, 190, 19], [72, -22, 85, 19], [84, -44, 28, 15], [96, -8, -35, 11]), // iliopsoas
    tube([126, -42, 70, 9], [140, -34, -20, 15]), // tensor fasciae latae
    ellipsoid([48, 14, 6], [11, 36, 36]), // obturator internus
    ellipsoid([88, 20, -8], [30, 26, 26]), // short rotators
    ellipsoid([26, -80, 115], [24, 8, 110]), // rectus abdominis
    ellipsoid([26, 92, 160], [22, 18, 75]), // erector spinae
    tube([33, 10, 0, 3], [28, 34, -14, 4], [17, 40, -36, 5]), // levator ani
    tube([36, 8, -42, 5], [8, -46, -36, 8], [7, -76, -52, 8]), // crus of the penis
    tube([28, 6, 170, 6], [52, -28, 80, 6], [60, -52, 25, 6], [68, -52, -90, 5]), // vessels
    tube([6, 19, 22, 6], [26, 27, 36, 6]), // seminal vesicle
  ]);
}

function femur(random: Random): Shape {
  const turn = random(-8, 14);
  const head = random(22, 25);
  return blend(
    7,
    ellipsoid([88, -5, 28], [head, head, head]),
    tube([92, -3, 24, 16], [120, 8 + turn, -2, 17]),
    ellipsoid([133, 14 + turn, 6], [15, 20, 25]),
    tube([123, 10 + turn, -8, 20], [121, 4 + turn, -60, 15], [116, -4, -220, 14]),
    ellipsoid([106, 18 + turn, -38], [10, 10, 13]),
  );
}

function hipBone(): Shape {
  const wing = range(0, 7).map((i) =>
    tube([76, -8 + 5 * i, 60, 10], [132 - 2.2 * i * i, -42 + 21 * i, 125 + 5 * i, 6]),
  );
  const ring = tube(
    [70, 24, 28, 15],
    [62, 42, -28, 14],
    [36, 6, -38, 6],
    [10, -34, -22, 7],
    [12, -46, 2, 11],
    [40, -40, 12, 7],
    [64, -26, 28, 12],
  );
  const socket = tube([88, -5, 28, 27.5], [130, -8, -4, 31]);
  return without(blend(9, ellipsoid([79, -2, 37], [27, 34, 33]), ring, ...wing), socket);
}

function spine(): Shape {
  return blend(
    12,
    tube([0, 74, -4, 4], [0, 90, 34, 6], [0, 90, 75, 9], [0, 62, 125, 17], [0, 36, 165, 21], [0, 34, 230, 21]),
    ellipsoid([0, 88, 80], [30, 9, 34]),
    ellipsoid([0, 68, 122], [52, 16, 28]),
  );
}

/** A male pelvis. Bones and muscles follow one plan; the body's size and the soft organs vary with the seed. */
export function pelvisAnatomy(random: Random): Part[] {
  const size = random(0.85, 1.2);
  const prostate = blend(
    8,
    ellipsoid([0, 0, 3], [23 * size, 18 * size, 18 * size]),
    ellipsoid([0, 1, -9], [15 * size, 14 * size, 14 * size]),
  );
  const filling = random(0.8, 1.25);
  const dome = ellipsoid([random(-4, 4), -22, 20 + 25 * filling], [37 * filling, 40 * filling, 26 * filling]);
  const bladder = without(blend(14, dome, ellipsoid([0, -6, 27], [22, 20, 13])), prostate);
  const [width, sway] = [random(0.85, 1.2), random(-8, 8)];
  const top: Ball = [sway, 58, 76, 14];
  const rectum = without(
    tube(
      [0, 42, -42, 11],
      [0, 35, -24, 13],
      [0, 19 * size + 16 * width, 2, 16 * width],
      [sway / 2, 48, 32, 18 * width],
      [sway, 61, 56, 17 * width],
      top,
    ),
    prostate,
    1,
  );
  const sigmoid = tube(top, [sway + 8, 34, 100, 13], [36, 8, 112, 13], [62, -14, 135, 13], [84, 0, 200, 14]);
  const smallBowel = range(0, 9).map(() => {
    const [x, y, z] = [random(-55, 45), random(-52, 0), random(100, 165)];
    return tube([x, y, z, 10], [x + random(-28, 28), y + random(-14, 14), z + random(-16, 16), 11]);
  });
  const gassy = (level: number) => (depthMm: number, texture: number) =>
    texture + depthMm / 30 > level ? -850 : 18 + 22 * texture;
  const bone = (cortexMm: number): Part['hounsfield'] =>
    walled(cortexMm, random(650, 900), plain(random(150, 260), 70));
  const muscle = plain(random(44, 56), 7);
  return [
    { shape: trunk(random), hounsfield: walled(2, 10, plain(random(-108, -92), 9)), structure: 'External' },
    ...[...muscles(), tube([0, 10, -42, 10], [0, -40, -48, 7])].map((shape) => ({ shape, hounsfield: muscle })),
    ...[sigmoid, ...smallBowel].map((shape) => ({
      shape: without(shape, bladder, 2),
      hounsfield: walled(3, 38, gassy(random(0.3, 1.3))),
    })),
    { shape: bladder, hounsfield: walled(3, 32, plain(random(2, 16), 2)), structure: 'Bladder' },
    { shape: without(rectum, bladder, 1), hounsfield: walled(4, 40, gassy(random(0.4, 1))), structure: 'Rectum' },
    { shape: prostate, hounsfield: plain(random(36, 44), 5), structure: 'Prostate' },
    ...[...bothSides([hipBone()]), spine()].map((shape) => ({ shape, hounsfield: bone(2.2) })),
    { shape: femur(random), hounsfield: bone(2.6), structure: 'Femur_Head_L' },
    { shape: mirrored(femur(random)), hounsfield: bone(2.6), structure: 'Femur_Head_R' },
  ];
}
