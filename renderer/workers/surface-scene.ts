import {
  AmbientLight,
  Box3,
  BufferAttribute,
  BufferGeometry,
  DirectionalLight,
  Group,
  Mesh,
  MeshLambertMaterial,
  OrthographicCamera,
  SRGBColorSpace,
  Scene,
  Sphere,
  WebGLRenderer,
} from 'three';
import { sum } from '../../app/collections';
import type { Grid } from '../../app/imaging/grid';
import type { Point } from '../../app/structures/loop';
import type { Colour, Slices } from '../../app/structures/structure';
import { surfaceOf } from './surface';

export interface ShownSurface {
  readonly id: string;
  readonly colour: Colour;
  readonly opacity: number;
  /** Only where they are not those last given for this id. */
  readonly slices?: Slices;
}

export interface SurfaceCamera {
  /** In radians from the front: towards the patient's left, and towards the head. */
  readonly turn: Point;
  /** At 1 the surfaces fill the view's shorter side. */
  readonly zoom: number;
  /** To the right and down, in halves of that side. */
  readonly pan: Point;
}

const FAR_MM = 5000;
/** The sphere around the surfaces' box is this much wider than they look. */
const SLACK = 1.4;

function geometryOf(slices: Slices, grid: Grid): BufferGeometry {
  const [geometry, surface] = [new BufferGeometry(), surfaceOf(slices, grid)];
  if (!surface) return geometry;
  return geometry
    .setAttribute('position', new BufferAttribute(surface.points, 3))
    .setAttribute('normal', new BufferAttribute(surface.normals, 3))
    .setIndex(new BufferAttribute(surface.corners, 1));
}

/** The structures' surfaces, built and drawn away from the window's thread: without a GPU one picture can take a second. */
export class SurfaceScene {
  private readonly renderer: WebGLRenderer;
  private readonly camera = new OrthographicCamera();
  private readonly group = new Group();
  private readonly scene = new Scene().add(this.camera, this.group, new AmbientLight('white', 0.25));
  private readonly meshes = new Map<string, Mesh<BufferGeometry, MeshLambertMaterial>>();
  private readonly bounds = new Sphere();

  constructor(
    canvas: OffscreenCanvas,
    private readonly grid: Grid,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    const headlight = new DirectionalLight('white', 2.8);
    headlight.position.set(0, 0, 1);
    this.camera.add(headlight, headlight.target).up.set(0, 0, 1);
    canvas.addEventListener('webglcontextrestored', () => this.renderer.render(this.scene, this.camera));
  }

  /** Says how many triangles there are. The view is framed on the first surfaces, and then stays. */
  show(surfaces: readonly ShownSurface[]): number {
    const { meshes, group } = this;
    const wasEmpty = meshes.size === 0;
    for (const [id, mesh] of meshes) {
      if (surfaces.some((surface) => surface.id === id)) continue;
      mesh.removeFromParent().geometry.dispose();
      meshes.delete(id);
    }
    for (const { id, colour, opacity, slices } of surfaces) {
      const mesh = meshes.get(id) ?? new Mesh(new BufferGeometry(), new MeshLambertMaterial());
      if (slices) {
        mesh.geometry.dispose();
        mesh.geometry = geometryOf(slices, this.grid);
      }
      Object.assign(mesh.material, { opacity, transparent: opacity < 1, depthWrite: opacity === 1, needsUpdate: true });
      mesh.material.color.setRGB(colour[0] / 255, colour[1] / 255, colour[2] / 255, SRGBColorSpace);
      meshes.set(id, mesh);
      group.add(mesh);
    }
    if (wasEmpty) new Box3().setFromObject(group).getBoundingSphere(this.bounds);
    return sum([...meshes.values()].map(({ geometry }) => geometry.index?.count ?? 0)) / 3;
  }

  draw({ turn: [around, above], zoom, pan }: SurfaceCamera, width: number, height: number): void {
    const { camera, bounds, renderer } = this;
    const halfMm = Math.max(bounds.radius, 1) / SLACK / zoom;
    const [across, down] = [width, height].map((pixels) => pixels / Math.min(width, height));
    camera.position
      .set(Math.sin(around) * Math.cos(above), -Math.cos(around) * Math.cos(above), Math.sin(above))
      .multiplyScalar(FAR_MM / 2)
      .add(bounds.center);
    camera.lookAt(bounds.center);
    [camera.left, camera.right] = [-across, across].map((side) => (side - pan[0]) * halfMm);
    [camera.bottom, camera.top] = [-down, down].map((side) => (side + pan[1]) * halfMm);
    camera.far = FAR_MM;
    camera.updateProjectionMatrix();
    renderer.setSize(width, height, false);
    renderer.render(this.scene, camera);
  }
}
