import type { Volume } from '../../imaging/grid';
import { resample } from '../../imaging/resample';
import { cutMesh } from '../../meshes/cut';
import { bandOf, finishField } from './band';
import { inherit } from './field';
import { followField } from './follow';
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
  followField,
  cutMesh,

  resampleImage(scene: Scene, image: Volume<Uint8Array>): void {
    setImage(scene, resample(image, scene.grid).data);
  },
};

export type ContourTasks = typeof contourTasks;
