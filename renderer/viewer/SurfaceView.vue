<script setup lang="ts">
import { computed, onBeforeUnmount, ref, useTemplateRef, watch } from 'vue';
import { usePatient } from '../stores/patient';
import { useStructures } from '../stores/structures';
import { latestOnly } from '../workers';
import type { SurfaceScene } from './surface-scene';
import { useSize } from './use-size';
import ViewFrame from './ViewFrame.vue';

const structures = useStructures();
const { grid } = usePatient();
const container = useTemplateRef<HTMLDivElement>('container');
const size = useSize(container);
const triangles = ref(0);
const hasFailed = ref(false);
let scene: SurfaceScene | undefined;

// The body outline would hide everything else.
const shown = computed(() => structures.visible.filter(({ type, slices }) => type !== 'EXTERNAL' && slices.size > 0));

const refresh = latestOnly(async () => {
  if (size.value.width === 0 || (!scene && shown.value.length === 0)) return;
  try {
    const { SurfaceScene } = await import('./surface-scene');
    if (!container.value) return;
    scene ??= new SurfaceScene(container.value, grid);
    await scene.show(shown.value);
    triangles.value = scene.triangleCount;
  } catch (error) {
    console.error(error);
    hasFailed.value = true;
  }
});

/** The event does not bubble, so the container captures it. */
async function restart(): Promise<void> {
  scene?.destroy();
  scene = undefined;
  await refresh();
}

watch([shown, size], refresh);
onBeforeUnmount(() => scene?.destroy());
</script>

<template>
  <ViewFrame name="surface" label="3D" :detail="triangles > 0 ? 'Drag to turn' : ''">
    <div ref="container" class="scene" :data-triangles="triangles" @webglcontextlost.capture="restart" />
    <p v-if="hasFailed" class="muted">
      The 3D view needs WebGL. Update the graphics driver; the other views work without it.
    </p>
    <p v-else-if="shown.length === 0" class="muted">Surfaces appear here once there are contours.</p>
  </ViewFrame>
</template>

<style scoped>
.scene {
  position: absolute;
  inset: 0;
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
