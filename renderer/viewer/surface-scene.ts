import '@kitware/vtk.js/Rendering/Profiles/Geometry';
import vtkDataArray from '@kitware/vtk.js/Common/Core/DataArray';
import vtkPolyData from '@kitware/vtk.js/Common/DataModel/PolyData';
import vtkActor from '@kitware/vtk.js/Rendering/Core/Actor';
import vtkMapper from '@kitware/vtk.js/Rendering/Core/Mapper';
import vtkGenericRenderWindow from '@kitware/vtk.js/Rendering/Misc/GenericRenderWindow';
import { isTarget, type Roi, type Rois } from '../../app/editing/roi';
import type { Grid } from '../../app/imaging/grid';
import type { Slices } from '../../app/structures/structure';
import { inSurfaceWorker } from '../workers';
import type { Surface } from '../workers/surface-worker';

function actorOf({ points, normals, cells }: Surface): vtkActor {
  const mesh = vtkPolyData.newInstance();
  mesh.getPoints().setData(points, 3);
  mesh.getPolys().setData(cells);
  mesh.getPointData().setNormals(vtkDataArray.newInstance({ values: normals, numberOfComponents: 3 }));
  const mapper = vtkMapper.newInstance();
  mapper.setInputData(mesh);
  const actor = vtkActor.newInstance();
  actor.setMapper(mapper);
  return actor;
}

/** The structures' surfaces, first seen from the front. Each is rebuilt only when its contours change. */
export class SurfaceScene {
  private readonly window = vtkGenericRenderWindow.newInstance({ background: [0, 0, 0], listenWindowResize: false });
  private readonly renderer = this.window.getRenderer();
  private readonly built = new Map<string, { slices: Slices; actor: vtkActor }>();
  private isDestroyed = false;

  constructor(
    private readonly container: HTMLElement,
    private readonly grid: Grid,
  ) {
    this.window.setContainer(container);
    const camera = this.renderer.getActiveCamera();
    camera.setPosition(0.25, -1, 0.3);
    camera.setViewUp(0, 0, 1);
    camera.setParallelProjection(true);
  }

  get triangleCount(): number {
    return [...this.built.values()].reduce(
      (count, { actor }) => count + (actor.getMapper()?.getInputData() as vtkPolyData).getNumberOfPolys(),
      0,
    );
  }

  private remove(id: string): void {
    const actor = this.built.get(id)?.actor;
    if (actor) this.renderer.removeActor(actor);
    this.built.delete(id);
  }

  private async build({ id, slices }: Roi): Promise<void> {
    const surface = await inSurfaceWorker(async (surfaceOf) => surfaceOf(slices, this.grid));
    if (this.isDestroyed || !surface) return;
    this.remove(id);
    const actor = actorOf(surface);
    this.built.set(id, { slices, actor });
    this.renderer.addActor(actor);
  }

  async show(rois: Rois): Promise<void> {
    const builtBefore = this.built.size;
    for (const id of this.built.keys()) if (!rois.some((roi) => roi.id === id)) this.remove(id);
    for (const roi of rois)
      if (!this.isDestroyed && this.built.get(roi.id)?.slices !== roi.slices) await this.build(roi);
    if (this.isDestroyed) return;
    for (const roi of rois) {
      const [red, green, blue] = roi.colour.map((channel) => channel / 255);
      const property = this.built.get(roi.id)?.actor.getProperty();
      property?.setColor(red, green, blue);
      // A target volume wraps the organ that it was grown from.
      property?.set({ ambient: 0.18, diffuse: 0.8, opacity: isTarget(roi) && roi.type !== 'ORGAN' ? 0.4 : 1 });
    }
    if (builtBefore === 0 && this.built.size > 0) {
      this.renderer.resetCamera();
      this.renderer.getActiveCamera().zoom(1.5);
    }
    this.renderer.resetCameraClippingRange();
    this.window.resize();
  }

  destroy(): void {
    this.isDestroyed = true;
    const canvas = this.container.querySelector('canvas');
    const interactor = this.window.getInteractor();
    this.window.delete();
    interactor.delete();
    // vtk.js leaves its interactor listening to the document, and its context for the garbage collector.
    canvas?.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext();
  }
}
