import type { Outline, Point } from '../../app/structures/loop';
import { PLANES, toScreen, type Projection } from './planes';

export interface Stroke {
  readonly colour: string;
  readonly width: number;
  readonly dash?: readonly number[];
  readonly opacity?: number;
  readonly fillOpacity?: number;
}

const paths = new WeakMap<Outline, Path2D>();

function pathOf(outline: Outline): Path2D {
  let path = paths.get(outline);
  if (path) return path;
  path = new Path2D();
  for (const loop of outline) {
    path.moveTo(loop[0], loop[1]);
    for (let i = 2; i < loop.length; i += 2) path.lineTo(loop[i], loop[i + 1]);
    path.closePath();
  }
  paths.set(outline, path);
  return path;
}

/** Clears a canvas to a size in CSS pixels, and gives a context that draws in them. */
export function freshContext(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext('2d');
  if (!context) throw new Error('The window cannot draw. Restart Trigone.');
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** Draws over a slice view. Positions are millimetres in its plane; widths and dashes are pixels at the normal text size. */
export class Painter {
  private readonly context: CanvasRenderingContext2D;
  /** One such pixel, in millimetres. */
  readonly pixelMm: number;

  constructor(
    canvas: HTMLCanvasElement,
    readonly projection: Projection,
    private readonly uiScale: number,
  ) {
    const { width, height, mmPerPixel, plane } = projection;
    this.context = freshContext(canvas, width, height);
    this.pixelMm = mmPerPixel * uiScale;
    this.context.transform(1 / mmPerPixel, 0, 0, PLANES[plane].downward / mmPerPixel, ...toScreen(projection, [0, 0]));
    this.context.lineJoin = 'round';
  }

  private draw(path: Path2D, { colour, width, dash = [], opacity = 1, fillOpacity }: Stroke): void {
    const { context, pixelMm } = this;
    context.strokeStyle = context.fillStyle = colour;
    if (fillOpacity) {
      context.globalAlpha = fillOpacity;
      context.fill(path, 'evenodd');
    }
    context.globalAlpha = opacity;
    context.lineWidth = width * pixelMm;
    context.setLineDash(dash.map((pixels) => pixels * pixelMm));
    context.stroke(path);
  }

  outline(outline: Outline, stroke: Stroke): void {
    if (outline.length > 0) this.draw(pathOf(outline), stroke);
  }

  line(points: readonly Point[], stroke: Stroke): void {
    const path = new Path2D();
    for (const [u, v] of points) path.lineTo(u, v);
    this.draw(path, stroke);
  }

  circle([u, v]: Point, radiusMm: number, stroke: Stroke): void {
    const path = new Path2D();
    path.arc(u, v, radiusMm, 0, 2 * Math.PI);
    this.draw(path, stroke);
  }

  /** Arms that run from `gapMm` to `reachMm` on each side of a point. */
  cross([u, v]: Point, gapMm: number, reachMm: number, stroke: Stroke): void {
    for (const [du, dv] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]) {
      this.line(
        [
          [u + du * gapMm, v + dv * gapMm],
          [u + du * reachMm, v + dv * reachMm],
        ],
        stroke,
      );
    }
  }

  /** Stretches a picture over a rectangle of the plane, in place of what was drawn there. */
  picture(pixels: ImageData, [left, top]: Point, [right, bottom]: Point): void {
    const source = new OffscreenCanvas(pixels.width, pixels.height);
    source.getContext('2d')?.putImageData(pixels, 0, 0);
    this.context.globalAlpha = 1;
    this.context.clearRect(left, top, right - left, bottom - top);
    this.context.drawImage(source, left, top, right - left, bottom - top);
  }

  label(point: Point, text: string, colour: string): void {
    const { context, uiScale } = this;
    const [x, y] = toScreen(this.projection, point);
    context.save();
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(context, {
      font: `600 ${13 * uiScale}px system-ui`,
      fillStyle: colour,
      globalAlpha: 1,
      shadowColor: 'black',
      shadowBlur: 4,
    });
    context.fillText(text, x + 9 * uiScale, y - 9 * uiScale);
    context.restore();
  }
}
