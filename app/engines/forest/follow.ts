import { maxBy } from '../../collections';
import { boxCentre, clipBox, padBox, type Box } from '../../imaging/grid';
import { distance, subtract } from '../../imaging/vector';
import { boxOfMesh, fittedTo, type Mesh } from '../../meshes/mesh';
import { deformFreely, deformHierarchically, fieldGuide } from './deform';
import { confidenceOf, likelyPieces, type Field } from './field';
import type { ForestPlan, Level } from './plan';

/** What one level made of one organ. */
export interface Outcome {
  readonly mesh: Mesh;
  readonly confidence: number;
  /** The volume of the piece in which the organ is likely. */
  readonly likelyCc: number;
}

/** A mesh whose box shares less than this with that piece's has shrunk away or gone astray. */
const LEAST_BOX_DICE = 0.5;

/** The displacements know best where the organ is, so a piece counts for less from this distance to the mesh on. */
const NEAR_MM = 50;

const volumeOf = ({ min, max }: Box): number => subtract(max, min).reduce((a, b) => a * b);
const boxDice = (a: Box, b: Box): number => (2 * volumeOf(clipBox(a, b))) / (volumeOf(a) + volumeOf(b));

/** Deforms a mesh on one level's field. With inflation, one that has lost its organ starts again from the mean shape. */
export function followField(start: Mesh, meanShape: Mesh, field: Field, level: Level, plan: ForestPlan): Outcome {
  const confidence = confidenceOf(field);
  const guide = fieldGuide(field, plan.inflation, confidence);
  let mesh = deformHierarchically(start, guide, level.edgeMm, plan);
  const centre = boxCentre(boxOfMesh(mesh));
  const piece = maxBy(
    likelyPieces(field, confidence / 2),
    ({ cc, centroid }) => cc / (1 + (distance(centroid, centre) / NEAR_MM) ** 4),
  );
  const box = piece && padBox(piece.box, level.spacingMm / 2);
  if (box && plan.inflation > 0 && boxDice(boxOfMesh(mesh), box) < LEAST_BOX_DICE)
    mesh = deformFreely(fittedTo(meanShape, box), guide, level.edgeMm, plan);
  return { mesh, confidence, likelyCc: piece?.cc ?? 0 };
}
