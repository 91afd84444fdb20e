import type { Volume } from '../../imaging/grid';
import { resample } from '../../imaging/resample';
import { cutMesh } from '../../meshes/cut';
import type { Mesh } from '../../meshes/mesh';
import { bandOf, finishField } from './band';
import { deformHierarchically, fieldGuide } from './deform';
import { inherit, likelyPiece, type Field } from './field';
import type { ForestPlan, Level } from './plan';
import { setContext, setImage, windowed, type Scene } from './scene';
import { predict } from './tree';

/** The steps of contouring that run in worker threads. */
export const contourTasks = {
  windowed,
  inherit,
  bandOf,
  setContext,
  predict,
  finishField,
  likelyPiece,
  cutMesh,

  resampleImage(scene: Scene, image: Volume<Uint8Array>): void {
    setImage(scene, resample(image, scene.grid).data);
  },

  deform(mesh: Mesh, field: Field, level: Level, plan: ForestPlan): Mesh {
    return deformHierarchically(mesh, fieldGuide(field, plan.inflation), level.edgeMm, plan);
  },
};

export type ContourTasks = typeof contourTasks;
