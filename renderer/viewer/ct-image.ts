import {
  Enums,
  RenderingEngine,
  cache,
  getRenderingCapabilities,
  imageLoader,
  init,
  metaData,
  setUseCPURendering,
  type StackViewport,
  type Types,
} from '@cornerstonejs/core';
import type { WindowLevel } from '../../app/contract/settings';
import { axesOf, cellWidth, coveringAxis, gridFrom, planeOf, type Axis } from '../../app/imaging/grid';
import { resample } from '../../app/imaging/resample';
import type { Scan } from '../../app/imaging/scan';
import { PLANES, type PlaneName, type Projection } from './planes';

/** Cornerstone leaves this untyped. */
interface OffscreenWindow {
  getOpenGLRenderWindow(): { getCanvas(): HTMLCanvasElement };
}

const SHOWN_HU = { least: -1100, most: 8000 };
const MOST_ROWS = 2048;

// Cornerstone's CPU path is several times faster than WebGL without a GPU. The flag lets tests reach both.
const { webgl, softwareRasterizer } = getRenderingCapabilities();
let usesCpu = !webgl || (softwareRasterizer && localStorage.getItem('webgl') !== 'always');
init({ rendering: { webGlContextCount: 1 }, debug: {} });
setUseCPURendering(usesCpu);
metaData.addProvider((type) => (type === 'generalSeriesModule' ? { modality: 'CT' } : undefined));

/**
 * One view's CT, drawn by Cornerstone3D. It holds a single image that is refilled for each slice: the axial view shows the
 * scan's own slices, the others are resampled evenly, and no volume ever goes to the GPU.
 */
export class CtImage {
  private readonly id = `ct:${crypto.randomUUID()}`;
  private readonly engine = new RenderingEngine(this.id);
  private readonly viewport: StackViewport;
  private readonly image: Types.IImage;
  private readonly pixels: Int16Array;
  private readonly columns: Axis;
  private readonly rows: Axis;
  private readonly isOnCpu = usesCpu;
  private index?: number;
  private size = '';
  private resizeRequest = 0;

  constructor(
    element: HTMLDivElement,
    private readonly scan: Scan,
    private readonly plane: PlaneName,
    onContextLost: () => void,
  ) {
    const { grid } = scan;
    const [bottomMm, topMm] = [grid.z[0], grid.z[grid.z.length - 1]];
    this.columns = axesOf(grid)[PLANES[plane].across];
    this.rows =
      plane === 'axial'
        ? grid.y
        : coveringAxis(bottomMm, topMm, Math.max(cellWidth(this.columns), (topMm - bottomMm) / MOST_ROWS));
    this.pixels = new Int16Array(this.columns.length * this.rows.length);
    this.image = imageLoader.createAndCacheLocalImage(this.id, {
      scalarData: this.pixels,
      dimensions: [this.columns.length, this.rows.length],
      spacing: [cellWidth(this.columns), cellWidth(this.rows)],
    });
    Object.assign(this.image, {
      minPixelValue: SHOWN_HU.least,
      maxPixelValue: SHOWN_HU.most,
      windowCenter: 40,
      windowWidth: 400,
    });
    this.engine.enableElement({ viewportId: this.id, element, type: Enums.ViewportType.STACK });
    this.viewport = this.engine.getViewport<StackViewport>(this.id);
    if (this.isOnCpu) return;
    // The first image fixes the texture's precision and the grey scale's ends, and a blank one would ruin both.
    this.pixels.set([SHOWN_HU.least, SHOWN_HU.most]);
    this.viewport.renderImageObject(this.image);
    const offscreen = this.engine.getOffscreenMultiRenderWindow(this.id) as OffscreenWindow;
    const canvas = offscreen.getOpenGLRenderWindow().getCanvas();
    canvas.addEventListener('webglcontextlost', () => {
      if (this.engine.hasBeenDestroyed) return;
      setUseCPURendering((usesCpu = true), false);
      onContextLost();
    });
  }

  private fill(index: number): void {
    const { scan, pixels, rows } = this;
    const { through, downward } = PLANES[this.plane];
    const axes = axesOf(scan.grid);
    const source =
      through === 2
        ? planeOf(scan, index)
        : resample(
            scan,
            gridFrom((a) => (a === through ? axes[a].slice(index, index + 1) : a === 2 ? rows : axes[a])),
          ).data;
    const width = this.columns.length;
    for (let row = 0; row < rows.length; row++) {
      const from = (downward > 0 ? row : rows.length - 1 - row) * width;
      for (let i = 0; i < width; i++)
        pixels[row * width + i] = Math.max(SHOWN_HU.least, Math.min(source[from + i], SHOWN_HU.most));
    }
    this.viewport.renderImageObject(this.image);
  }

  private aim({ centre, mmPerPixel, height }: Projection): void {
    const { columns, rows } = this;
    const x = centre[0] - columns[0];
    const y = PLANES[this.plane].downward > 0 ? centre[1] - rows[0] : rows[rows.length - 1] - centre[1];
    if (this.isOnCpu) {
      // This path measures from a pixel's corner, and its parallelScale is right only for 1 mm pixels.
      const [pixelWidth, pixelHeight] = [cellWidth(columns), cellWidth(rows)];
      this.viewport.setCamera({
        scale: (Math.min(pixelWidth, pixelHeight) / mmPerPixel) * (this.viewport.canvas.height / height),
      });
      this.viewport.setCamera({ focalPoint: [x + pixelWidth / 2, y + pixelHeight / 2, 0] });
    } else {
      const depth = this.viewport.getCamera().position?.[2] ?? -1;
      this.viewport.setCamera({
        focalPoint: [x, y, 0],
        position: [x, y, depth],
        parallelScale: (mmPerPixel * height) / 2,
      });
    }
  }

  private resize({ width, height }: Projection): void {
    this.engine.resize(false, false);
    this.size = [width, height, devicePixelRatio].join();
    // This path sizes its canvas in CSS pixels, but aims its camera as if they were the screen's.
    if (this.isOnCpu) {
      this.viewport.canvas.width = Math.round(width * devicePixelRatio);
      this.viewport.canvas.height = Math.round(height * devicePixelRatio);
    }
  }

  private draw(index: number, projection: Projection, { level, width }: WindowLevel): void {
    if (index !== this.index) this.fill(index);
    this.index = index;
    this.viewport.setProperties({
      voiRange: { lower: level - width / 2, upper: level + width / 2 },
      interpolationType: Enums.InterpolationType.LINEAR,
    });
    this.aim(projection);
    this.viewport.render();
  }

  show(index: number, projection: Projection, windowLevel: WindowLevel): void {
    cancelAnimationFrame(this.resizeRequest);
    if ([projection.width, projection.height, devicePixelRatio].join() === this.size) {
      this.draw(index, projection, windowLevel);
      return;
    }
    // Cornerstone drops a resize while a frame of its own is due, which would leave the CT off the contours.
    this.resizeRequest = requestAnimationFrame(() => {
      this.resize(projection);
      this.draw(index, projection, windowLevel);
    });
  }

  destroy(): void {
    cancelAnimationFrame(this.resizeRequest);
    this.engine.destroy();
    cache.removeImageLoadObject(this.id, { force: true });
  }
}
