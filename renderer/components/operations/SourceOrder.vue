<script setup lang="ts">
import { ArrowUp, X } from '@lucide/vue';
import { computed } from 'vue';
import { roiWithId } from '../../../app/editing/roi';
import { valueOf } from '../../format';
import { useStructures } from '../../stores/structures';

const ids = defineModel<string[]>({ required: true });
const structures = useStructures();
const unused = computed(() => structures.rois.filter(({ id }) => !ids.value.includes(id)));
const nameOf = (id: string): string => roiWithId(structures.rois, id)?.name ?? '(deleted)';

function add(event: Event): void {
  ids.value = [...ids.value, valueOf(event)];
  (event.target as HTMLSelectElement).value = '';
}
</script>

<template>
  <ul>
    <li v-for="(id, index) in ids" :key="id" class="row">
      <span class="grow clipped">{{ index + 1 }}. {{ nameOf(id) }}</span>
      <button
        type="button"
        class="icon"
        :aria-label="`Move ${nameOf(id)} up`"
        :disabled="index === 0"
        @click="ids = ids.toSpliced(index - 1, 2, id, ids[index - 1])"
      >
        <ArrowUp />
      </button>
      <button type="button" class="icon" :aria-label="`Leave out ${nameOf(id)}`" @click="ids = ids.toSpliced(index, 1)">
        <X />
      </button>
    </li>
  </ul>
  <select v-if="unused.length > 0" aria-label="Add a source" @change="add">
    <option value="">Add a structure…</option>
    <option v-for="roi in unused" :key="roi.id" :value="roi.id">{{ roi.name }}</option>
  </select>
</template>

<style scoped>
button.icon {
  width: 1.8rem;
  min-height: 1.8rem;
}
</style>
