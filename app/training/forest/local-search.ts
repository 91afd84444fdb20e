import { deformFreely, type Guide } from '../../engines/forest/deform';
import { CHANNELS, LIKELIHOOD, likelyPieces, type Field } from '../../engines/forest/field';
import { centredOn, type ForestModel, type Track } from '../../engines/forest/segment';
import { boxCentre, cellWidth, type Box } from '../../imaging/grid';
import { Probe } from '../../imaging/probe';
import { fittedTo, type Mesh } from '../../meshes/mesh';
import type { Organ } from '../../structures/organs';

/** Each vertex goes along its normal to where the likelihood falls most steeply outward, within a range. */
export function searchGuide({ grid, data }: Field, rangeMm: number): Guide {
  const [probe, stepMm] = [new Probe(grid), cellWidth(grid.x)];
  const steps = Math.floor(rangeMm / stepMm);
  return (points, normals) => {
    const moved = points.slice();
    for (let i = 0; i < moved.length; i += 3) {
      const likelihood = (mm: number): number =>
        probe
          .moveTo(moved[i] + mm * normals[i], moved[i + 1] + mm * normals[i + 1], moved[i + 2] + mm * normals[i + 2])
          .read(data, CHANNELS, LIKELIHOOD);
      let [bestMm, steepest] = [0, 0];
      for (let step = -steps, inner = likelihood((step - 0.5) * stepMm); step <= steps; step++) {
        const outer = likelihood((step + 0.5) * stepMm);
        if (inner - outer > steepest) [bestMm, steepest] = [step * stepMm, inner - outer];
        inner = outer;
      }
      for (let axis = 0; axis < 3; axis++) moved[i + axis] += bestMm * normals[i + axis];
    }
    return moved;
  };
}

/**
 * The conventional deformable model of Gao 2016, IV-F, on a classifier's likelihood maps. With a box, the mean shape
 * is fitted to it and deforms at the finest level; without, it starts at the coarsest map's centre of mass.
 */
export function searchLocally(
  { plan, meanShapes }: ForestModel,
  organ: Organ,
  { fields }: Track,
  rangeMm: number,
  box?: Box,
): Mesh {
  const search = (mesh: Mesh, level: number): Mesh =>
    deformFreely(mesh, searchGuide(fields[level], rangeMm), plan.levels[level].edgeMm, plan);
  if (box) return search(fittedTo(meanShapes[organ], box), fields.length - 1);
  const centre = likelyPieces(fields[0]).at(0)?.centroid ?? boxCentre(fields[0].core);
  return [...fields.keys()].reduce(search, centredOn(meanShapes[organ], centre));
}
