import { encode } from 'fast-png';
import { evenAxis, type Volume } from '../imaging/grid';
import { resample } from '../imaging/resample';
import { boundsOf, type Outline } from '../structures/loop';
import type { Colour } from '../structures/structure';
import { markup, type Html } from './html';

export interface Shown {
  readonly outline: Outline;
  readonly colour: Colour;
  readonly isDashed?: boolean;
}

const PIXELS = 240;
const LEAST_SIDE_MM = 130;
const MARGIN_MM = 20;
const WINDOW = { low: -160, width: 400 };

/** A square of greys as an image's address. */
export function greyImage(hounsfield: ArrayLike<number>, side: number): string {
  const data = Uint8ClampedArray.from(hounsfield, (value) => (255 * (value - WINDOW.low)) / WINDOW.width);
  const png = encode({ width: side, height: side, data, channels: 1 });
  return `data:image/png;base64,${btoa(Array.from(png, (byte) => String.fromCharCode(byte)).join(''))}`;
}

const pathOf = (outline: Outline): string =>
  outline.map((loop) => `M${Array.from(loop, (mm) => mm.toFixed(1)).join(' ')}Z`).join('');

/** An axial slice around `focus`, with outlines over it and the patient's right on the left. */
export function slicePicture(
  scan: Volume,
  slice: number,
  focus: Outline,
  shown: readonly Shown[],
  caption: string,
): Html {
  const [left, top, right, bottom] = boundsOf(focus);
  const side = Math.max(LEAST_SIDE_MM, right - left + 2 * MARGIN_MM, bottom - top + 2 * MARGIN_MM);
  const [x, y, pixelMm] = [(left + right - side) / 2, (top + bottom - side) / 2, side / PIXELS];
  const { data } = resample(scan, {
    x: evenAxis(x + pixelMm / 2, pixelMm, PIXELS),
    y: evenAxis(y + pixelMm / 2, pixelMm, PIXELS),
    z: scan.grid.z.slice(slice, slice + 1),
  });
  const paths = shown.map(
    ({ outline, colour, isDashed }) =>
      markup`<path d="${pathOf(outline)}" stroke="rgb(${colour.join()})" stroke-dasharray="${isDashed ? 4 * pixelMm : 0}"/>`,
  );
  return markup`<figure><svg viewBox="${x} ${y} ${side} ${side}" role="img" aria-label="${caption}">
<image x="${x}" y="${y}" width="${side}" height="${side}" href="${greyImage(data, PIXELS)}"/>
<g fill="none" stroke-width="${1.2 * pixelMm}">${paths}</g>
<text x="${x + 4 * pixelMm}" y="${y + side / 2}" font-size="${12 * pixelMm}" fill="#9cf">R</text>
</svg><figcaption>${caption}</figcaption></figure>`;
}
