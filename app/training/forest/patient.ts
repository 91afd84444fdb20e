import { bodyOutline } from '../../engines/external';
import type { ForestPlan } from '../../engines/forest/plan';
import { windowed } from '../../engines/forest/scene';
import { InputError } from '../../errors';
import { componentAbove, maskOf } from '../../imaging/components';
import { depthBelow } from '../../imaging/depth';
import {
  axesOf,
  boxOf,
  cellWidth,
  clipBox,
  coveringAxis,
  coveringGrid,
  gridFrom,
  nearestIndex,
  padBox,
  unionBox,
  type Axis,
  type Box,
  type Volume,
} from '../../imaging/grid';
import { resample } from '../../imaging/resample';
import { isFemur, type Organ } from '../../structures/organs';
import { boxOfSlices } from '../../structures/structure';
import type { LabelledCase } from '../labelled-case';
import { organBodies } from '../samples';

export interface OrganShape {
  readonly box: Box;
  readonly depths: Volume<Float32Array>;
  /** For each of the scan's slices, 1 where the label holds. */
  readonly known: Uint8Array;
  /** Labelled from end to end. */
  readonly isWhole: boolean;
}

/** A patient who is kept on disk under `key`. */
export interface StoredPatient {
  readonly key: string;
  readonly weight: number;
  readonly isSynthetic: boolean;
  readonly organs: readonly Organ[];
}

/** A training case as the forests need it. */
export interface Patient {
  readonly slices: Axis;
  readonly body: Box;
  /** Around all its organs. */
  readonly pelvis: Box;
  readonly organs: Partial<Record<Organ, OrganShape>>;
  /** The windowed scan for each level, blurred so that a warped copy is as sharp as a new scan at that level. */
  readonly images: readonly Volume<Uint8Array>[];
}

const DEPTH_SPACING_MM = 1.5;
const DEPTH_MARGIN_MM = 20;
const PELVIS_MARGIN_MM = 70;
/** The forests draw more shaft than is kept, since they can only guess where it is cut. */
const SHAFT_BEYOND_LENGTH_MM = 15;

function shapesOf(source: LabelledCase, plan: ForestPlan): Patient['organs'] {
  const { grid } = source.scan;
  const shapes = [...organBodies(source)].map(([organ, whole]): [Organ, OrganShape] => {
    const lowestMm = whole.box.max[2] - (isFemur(organ) ? plan.femurLengthMm + SHAFT_BEYOND_LENGTH_MM : Infinity);
    const body = componentAbove(whole, grid, lowestMm);
    const around = coveringGrid(padBox(body.box, DEPTH_MARGIN_MM), DEPTH_SPACING_MM);
    const depths = depthBelow(resample(maskOf([body], grid), around), 0.5);
    const known = Uint8Array.from(grid.z, (zMm) => Number(zMm < lowestMm || source.labels.get(organ)?.isKnownAt(zMm)));
    const [bottom, top] = [body.box.min[2], body.box.max[2]].map((zMm) => nearestIndex(grid.z, zMm));
    const isWhole = bottom > 0 && top < grid.z.length - 1 && !known.subarray(bottom, top + 1).includes(0);
    return [organ, { box: body.box, depths, known, isWhole }];
  });
  return Object.fromEntries(shapes);
}

export function patientOf(source: LabelledCase, plan: ForestPlan): Patient {
  const { scan } = source;
  const organs = shapesOf(source, plan);
  const boxes = Object.values(organs).map(({ box }) => box);
  const body = boxOfSlices(bodyOutline(scan), scan.grid);
  if (!body || boxes.length === 0) throw new InputError(`${source.name}: it has no labelled organ. Leave it out.`);
  const pelvis = boxes.reduce(unionBox);
  const image = windowed(scan, plan.window);
  const images = plan.levels.map(({ spacingMm, isJoint }) => {
    const box = isJoint ? boxOf(scan.grid) : clipBox(padBox(pelvis, PELVIS_MARGIN_MM), boxOf(scan.grid));
    const grid = gridFrom((a) =>
      coveringAxis(
        box.min[a],
        box.max[a],
        Math.max(0.6 * spacingMm, Math.min(cellWidth(axesOf(scan.grid)[a]), 2) * 0.75),
      ),
    );
    return { grid, data: new Uint8Array(resample(image, grid).data) };
  });
  return { slices: scan.grid.z, body, pelvis, organs, images };
}
