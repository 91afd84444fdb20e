<script setup lang="ts">
import { computed, useTemplateRef, watchPostEffect } from 'vue';
import { cellStart, nearestIndex } from '../../app/imaging/grid';
import { plural } from '../../app/collections';
import { cssColour } from '../format';
import { usePatient } from '../stores/patient';
import { useReview } from '../stores/review';
import { useStructures } from '../stores/structures';
import { useTools } from '../stores/tools';
import { useView } from '../stores/view';
import { DOUBT_COLOUR } from './draw-doubt';
import { freshContext } from './painter';
import { useSize } from './use-size';

/** The selected structure's column is this many times as wide as the others. */
const SELECTED_WIDTH = 3;
/** The widths of the columns for seen slices and for doubt, in pixels at the normal text size. */
const [SEEN_WIDTH, DOUBT_WIDTH] = [5, 20];

const [structures, view, tools] = [useStructures(), useView(), useTools()];
const review = useReview();
const { z } = usePatient().grid;
const canvas = useTemplateRef<HTMLCanvasElement>('canvas');
const size = useSize(canvas);
const [bottomMm, topMm] = [cellStart(z, 0), cellStart(z, z.length)];
const fromTop = (zMm: number): number => (topMm - zMm) / (topMm - bottomMm);

const summary = computed(() => {
  const { selected } = structures;
  return selected
    ? `; ${selected.name} on ${plural(selected.slices.size, 'slice')}, ${selected.edits.size} edited`
    : '';
});

watchPostEffect(() => {
  const { width, height, uiScale } = size.value;
  if (!canvas.value || width === 0) return;
  const context = freshContext(canvas.value, width, height);
  const shown = structures.visible.filter(
    (roi) => roi.slices.size > 0 || roi.edits.size > 0 || roi === structures.selected,
  );
  const bar = (slice: number, from: number, breadth: number): void => {
    const [top, bottom] = [slice + 1, slice].map((edge) => Math.round(fromTop(cellStart(z, edge)) * height));
    context.fillRect(from, top, breadth, Math.max(bottom - top, 1));
  };
  context.fillStyle = '#7fd6a0';
  for (const slice of structures.seen) bar(slice, 0, (SEEN_WIDTH - 2) * uiScale);
  let left = SEEN_WIDTH * uiScale;
  context.fillStyle = DOUBT_COLOUR;
  for (const { slice, areaMm2, isDoubtful } of review.places) {
    context.globalAlpha = isDoubtful ? 1 : 0.25;
    bar(slice, left, ((DOUBT_WIDTH - 2) * uiScale * areaMm2) / review.places[0].areaMm2);
  }
  if (review.places.length > 0) left += DOUBT_WIDTH * uiScale;
  const unit = Math.min((width - left) / (shown.length + SELECTED_WIDTH - 1), 8 * uiScale);
  for (const roi of shown) {
    const isSelected = roi === structures.selected;
    const span = (isSelected ? SELECTED_WIDTH : 1) * unit;
    const band = (slice: number, inset: number, breadth: number): void =>
      bar(slice, left + inset * span, breadth * span);
    context.globalAlpha = isSelected ? 0.9 : 0.55;
    context.fillStyle = cssColour(roi.colour);
    for (const slice of roi.slices.keys()) band(slice, 0.1, 0.5);
    // An edited slice gets a tab beside the bar, so that it shows by shape as well as by colour.
    Object.assign(context, { globalAlpha: 1, fillStyle: 'white' });
    for (const slice of roi.edits.keys()) band(slice, 0.6, 0.35);
    left += span;
  }
});

function scrub(event: PointerEvent): void {
  if (event.buttons !== 1 || tools.gesture || !canvas.value) return;
  canvas.value.setPointerCapture(event.pointerId);
  view.goTo(2, nearestIndex(z, topMm - (event.offsetY / size.value.height) * (topMm - bottomMm)));
}
</script>

<template>
  <div
    class="strip"
    role="slider"
    tabindex="0"
    aria-label="Slices"
    aria-orientation="vertical"
    :aria-valuemin="1"
    :aria-valuemax="z.length"
    :aria-valuenow="view.slice + 1"
    :aria-valuetext="`Slice ${view.slice + 1}${summary}`"
    title="The head is at the top. From the left: slices seen in green, doubt in pink, then each structure, with a white tab where it was edited."
  >
    <canvas ref="canvas" @pointerdown="scrub" @pointermove="scrub" />
    <div class="marker" :style="{ top: `${100 * fromTop(z[view.slice])}%` }" />
  </div>
</template>

<style scoped>
.strip {
  position: relative;
  width: 6.5rem;
  background: var(--panel);
  cursor: ns-resize;
}
canvas {
  position: absolute;
  left: 0.25rem;
  width: calc(100% - 0.5rem);
  height: 100%;
}
.marker {
  position: absolute;
  inset-inline: 0;
  height: 2px;
  margin-top: -1px;
  background: var(--accent);
  pointer-events: none;
}
</style>
