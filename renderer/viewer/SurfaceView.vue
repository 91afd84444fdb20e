<script setup lang="ts">
import { transfer, wrap, type Remote } from 'comlink';
import { computed, onBeforeUnmount, ref, useTemplateRef, watch } from 'vue';
import { isTarget, type Roi } from '../../app/editing/roi';
import type { Slices } from '../../app/structures/structure';
import { usePatient } from '../stores/patient';
import { useStructures } from '../stores/structures';
import { latestOnly } from '../latest-only';
import type { ShownSurface, SurfaceScene } from '../workers/surface-scene';
import { useSurfaceInput } from './surface-input';
import { useSize } from './use-size';
import ViewFrame from './ViewFrame.vue';

const structures = useStructures();
const { grid } = usePatient();
const canvas = useTemplateRef<HTMLCanvasElement>('canvas');
const size = useSize(canvas);
const { camera, listeners } = useSurfaceInput();
const triangles = ref(0);
const hasFailed = ref(false);
let worker: Worker | undefined;
let scene: Remote<SurfaceScene> | undefined;
let [sentSlices, sentLooks] = [new Map<string, Slices>(), ''];

// The body outline would hide everything else.
const shown = computed(() => structures.visible.filter(({ type, slices }) => type !== 'EXTERNAL' && slices.size > 0));

function surfaceFor(roi: Roi): ShownSurface {
  const { id, colour, slices, type } = roi;
  // A target volume wraps the organ that it was grown from.
  const opacity = isTarget(roi) && type !== 'ORGAN' ? 0.4 : 1;
  return { id, colour, opacity, slices: slices === sentSlices.get(id) ? undefined : slices };
}

async function start(element: HTMLCanvasElement): Promise<Remote<SurfaceScene>> {
  worker = new Worker(new URL('../workers/surface-worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', () => (hasFailed.value = true));
  const offscreen = element.transferControlToOffscreen();
  return new (wrap<typeof SurfaceScene>(worker))(transfer(offscreen, [offscreen]), grid);
}

const refresh = latestOnly(async () => {
  if (!canvas.value || hasFailed.value || size.value.width === 0 || (!scene && shown.value.length === 0)) return;
  try {
    scene ??= await start(canvas.value);
    const surfaces = shown.value.map(surfaceFor);
    const [width, height] = [size.value.width, size.value.height].map((side) => Math.ceil(side * devicePixelRatio));
    // Renaming, locking or approving a structure changes nothing here.
    const looks = JSON.stringify([surfaces.map((each) => ({ ...each, slices: 0 })), camera.value, width, height]);
    if (looks === sentLooks && !surfaces.some(({ slices }) => slices)) return;
    [sentSlices, sentLooks] = [new Map(shown.value.map(({ id, slices }) => [id, slices])), looks];
    const count = await scene.show(surfaces);
    await scene.draw(camera.value, width, height);
    triangles.value = count;
  } catch (error) {
    console.error(error);
    hasFailed.value = true;
  }
});

watch([shown, size, camera], refresh);
onBeforeUnmount(() => worker?.terminate());
</script>

<template>
  <ViewFrame name="surface" label="3D" :detail="triangles > 0 ? 'Drag to turn' : ''">
    <canvas v-show="!hasFailed" ref="canvas" :data-triangles="triangles" v-on="listeners" />
    <p v-if="hasFailed" class="muted">
      The 3D view needs WebGL. Update the graphics driver; the other views work without it.
    </p>
    <p v-else-if="shown.length === 0" class="muted">Surfaces appear here once there are contours.</p>
  </ViewFrame>
</template>

<style scoped>
canvas {
  position: absolute;
  width: 100%;
  height: 100%;
  touch-action: none;
}
p {
  position: absolute;
  inset: 0;
  display: grid;
  place-content: center;
  padding: 2rem;
  text-align: center;
  pointer-events: none;
}
</style>
