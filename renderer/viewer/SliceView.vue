<script setup lang="ts">
import { computed, onBeforeUnmount, onMounted, shallowRef, useTemplateRef, watchPostEffect } from 'vue';
import { axesOf } from '../../app/imaging/grid';
import { usePatient } from '../stores/patient';
import { useSettings } from '../stores/settings';
import { useStatus } from '../stores/status';
import { useStructures } from '../stores/structures';
import { useTools } from '../stores/tools';
import { useView } from '../stores/view';
import { CtImage } from './ct-image';
import { drawDoubt } from './draw-doubt';
import { drawFields } from './draw-fields';
import { drawGuides } from './draw-guides';
import { drawStructures } from './draw-structures';
import { Painter } from './painter';
import { PLANES, project, type PlaneName } from './planes';
import { usePointerInput } from './pointer-input';
import { useSize } from './use-size';
import ViewFrame from './ViewFrame.vue';

const { plane } = defineProps<{ plane: PlaneName }>();
const [view, tools, settings, structures] = [useView(), useTools(), useSettings(), useStructures()];
const { scan } = usePatient().open;
const { label, letters, through } = PLANES[plane];
const axis = axesOf(scan.grid)[through];

const stage = useTemplateRef<HTMLDivElement>('stage');
const imageElement = useTemplateRef<HTMLDivElement>('imageElement');
const structureCanvas = useTemplateRef<HTMLCanvasElement>('structureCanvas');
const guideCanvas = useTemplateRef<HTMLCanvasElement>('guideCanvas');
const size = useSize(stage);
const image = shallowRef<CtImage>();

// Each of these changes only when this view is affected, which keeps the others from redrawing.
const index = computed(() => view.indices[through]);
const camera = computed(() => view.cameras[plane]);
const windowLevel = computed(() => settings.current.window);
const showsDoubt = computed(() => settings.current.showsDoubt);
const pointer = computed(() => (tools.pointer?.plane === plane ? tools.pointer : undefined));
const projection = computed(() => project(plane, camera.value, size.value.width, size.value.height));
const isShown = computed(() => size.value.width > 0 && size.value.height > 0);
const detail = computed(
  () => `${index.value + 1} / ${axis.length} · ${'xyz'[through]} ${axis[index.value].toFixed(1)} mm`,
);
const listeners = usePointerInput(projection);

function createImage(): void {
  image.value?.destroy();
  if (imageElement.value) image.value = new CtImage(imageElement.value, scan, plane, recover);
}

function recover(): void {
  useStatus().tell('warning', 'The graphics driver stopped, so the slices are now drawn without it. Nothing was lost.');
  createImage();
}

onMounted(createImage);
onBeforeUnmount(() => image.value?.destroy());

watchPostEffect(() => {
  if (isShown.value) image.value?.show(index.value, projection.value, windowLevel.value);
});
watchPostEffect(() => {
  if (!isShown.value || !structureCanvas.value) return;
  const painter = new Painter(structureCanvas.value, projection.value, size.value.uiScale);
  if (view.isPeeking) return;
  if (view.showsFields) drawFields(painter, axis[index.value]);
  if (plane === 'axial' && showsDoubt.value) drawDoubt(painter, index.value);
  drawStructures(painter, index.value);
});
watchPostEffect(() => {
  if (isShown.value && guideCanvas.value)
    drawGuides(new Painter(guideCanvas.value, projection.value, size.value.uiScale), pointer.value);
});
</script>

<template>
  <ViewFrame :name="plane" :label :detail>
    <div
      ref="stage"
      class="layer"
      :class="[tools.name, { armed: structures.selected }]"
      :data-plane="plane"
      :data-projection="JSON.stringify(projection)"
      v-on="listeners"
      @contextmenu.prevent
    >
      <div ref="imageElement" class="layer inert" />
      <canvas ref="structureCanvas" class="layer inert structures" />
      <canvas ref="guideCanvas" class="layer inert" />
    </div>
    <span v-for="(letter, side) in letters.split('')" :key="side" class="letter inert" :class="`side-${side}`">{{
      letter
    }}</span>
  </ViewFrame>
</template>

<style scoped>
.layer {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  touch-action: none;
}
.inert {
  pointer-events: none;
}
.pen,
.ruler {
  cursor: crosshair;
}
/* The brush draws its own cursor, which shows whether it will add or erase. */
.brush.armed {
  cursor: none;
}
.deform {
  cursor: grab;
}
.move {
  cursor: move;
}
.letter {
  position: absolute;
  font-weight: 600;
  color: #a9c4dd;
}
.side-0 {
  top: 1.9rem;
  left: calc(50% + 0.4rem);
}
.side-1 {
  top: calc(50% - 1.5rem);
  right: 0.5rem;
}
.side-2 {
  bottom: 0.3rem;
  left: calc(50% + 0.4rem);
}
.side-3 {
  top: calc(50% - 1.5rem);
  left: 0.5rem;
}
</style>
