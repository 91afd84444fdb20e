<script setup lang="ts">
import { Box, ChevronDown, Contrast, Crosshair, Layers, PaintBucket, Wind } from '@lucide/vue';
import { PopoverContent, PopoverPortal, PopoverRoot, PopoverTrigger } from 'reka-ui';
import { computed } from 'vue';
import { ACTIONS } from '../../../app/contract/actions';
import { TOOL_SIZE_MM } from '../../../app/contract/settings';
import { distance } from '../../../app/imaging/vector';
import { useSettings } from '../../stores/settings';
import { useStructures } from '../../stores/structures';
import { useTools } from '../../stores/tools';
import { useView } from '../../stores/view';
import ActionButton from '../ActionButton.vue';
import ActionMenu from '../ActionMenu.vue';
import NumberField from '../NumberField.vue';

const [tools, structures, settings, view] = [useTools(), useStructures(), useSettings(), useView()];
const others = computed(() => structures.rois.filter((roi) => roi !== structures.selected && roi.slices.size > 0));
const limits = computed(
  () => Number(tools.keepsToRange) + others.value.filter(({ id }) => tools.avoidedIds.includes(id)).length,
);
</script>

<template>
  <div class="options row">
    <strong>{{ ACTIONS[tools.name].label }}</strong>
    <template v-if="tools.hasSize">
      <input
        v-model.number="tools.diameterMm"
        type="range"
        aria-label="Size"
        :min="TOOL_SIZE_MM.least"
        :max="TOOL_SIZE_MM.most"
      />
      <output aria-label="Diameter">{{ tools.diameterMm }} mm</output>
    </template>
    <output v-if="tools.name === 'ruler' && tools.ruler" aria-label="Ruler length"
      >{{ distance(tools.ruler.from.point, tools.ruler.to.point).toFixed(1) }} mm</output
    >
    <ActionButton v-if="tools.name === 'brush' || tools.name === 'move'" action="in3d" :icon="Box" text="3D" />
    <PopoverRoot v-if="tools.name === 'brush'">
      <PopoverTrigger :aria-pressed="limits > 0"
        >Limits{{ limits > 0 ? ` (${limits})` : '' }}<ChevronDown class="muted"
      /></PopoverTrigger>
      <PopoverPortal>
        <PopoverContent class="popup" align="start" :side-offset="4">
          <div class="column" style="width: 17rem; max-height: 70vh; padding: 0.6rem; overflow-y: auto">
            <label class="row"><input v-model="tools.keepsToRange" type="checkbox" />Keep within an HU range</label>
            <NumberField v-model="tools.hounsfieldRange[0]" label="From" unit="HU" :min="-1100" :max="32000" />
            <NumberField v-model="tools.hounsfieldRange[1]" label="To" unit="HU" :min="-1100" :max="32000" />
            <h2 v-if="others.length > 0">Keep out of</h2>
            <label v-for="roi in others" :key="roi.id" class="row"
              ><input v-model="tools.avoidedIds" type="checkbox" :value="roi.id" />{{ roi.name }}</label
            >
          </div>
        </PopoverContent>
      </PopoverPortal>
    </PopoverRoot>
    <span class="grow" />
    <ActionButton v-if="view.hasFields" action="displacements" :icon="Wind" />
    <ActionButton action="fills" :icon="PaintBucket" />
    <ActionButton action="ghost" :icon="Layers" />
    <ActionButton action="crosshairs" :icon="Crosshair" />
    <ActionMenu
      :text="`W ${settings.current.window.width} · L ${settings.current.window.level}`"
      :icon="Contrast"
      :items="['soft', 'prostate', 'bone', 'wide', 'ownWindow', 'saveWindow']"
    />
  </div>
</template>

<style scoped>
.options {
  flex: none;
  height: 3rem;
  padding: 0 0.4rem 0 0.75rem;
  white-space: nowrap;
  background: var(--panel);
  border-bottom: 1px solid var(--line);
}
input[type='range'] {
  width: 8rem;
}
output {
  width: 4.2rem;
}
</style>
