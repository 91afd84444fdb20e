<script setup lang="ts">
import { LayoutList, Plus, Sigma } from '@lucide/vue';
import { TG263_NAMES } from '../../../app/structures/tg263';
import { useStructures } from '../../stores/structures';
import ActionButton from '../ActionButton.vue';
import ActionMenu from '../ActionMenu.vue';
import StructureRow from './StructureRow.vue';

const structures = useStructures();
</script>

<template>
  <section>
    <header class="row">
      <h2 class="grow">Structures</h2>
      <ActionButton action="add" :icon="Plus" />
      <ActionButton action="templates" :icon="LayoutList" />
      <ActionMenu
        text="Modify"
        :icon="Sigma"
        :items="[
          'margin',
          'combine',
          'wall',
          'ring',
          'smooth',
          'interpolate',
          'reinterpolate',
          'largest',
          'fill',
          'overlaps',
        ]"
      />
    </header>
    <ul v-if="structures.rois.length > 0" aria-label="Structures">
      <StructureRow v-for="roi in structures.rois" :key="roi.id" :roi />
    </ul>
    <p v-else class="muted">
      No structures yet. Press Auto-contour, import an RTSTRUCT from the Open menu, or add one to draw.
    </p>
    <datalist id="tg263">
      <option v-for="name in TG263_NAMES" :key="name" :value="name" />
    </datalist>
  </section>
</template>

<style scoped>
section {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 9rem;
}
header {
  flex: none;
  gap: 0.2rem;
  height: 3rem;
  padding: 0 0.4rem 0 0.75rem;
  border-bottom: 1px solid var(--line);
}
ul {
  overflow-y: auto;
}
p {
  padding: 1rem 0.75rem;
}
</style>
