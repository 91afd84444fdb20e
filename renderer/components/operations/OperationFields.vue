<script setup lang="ts">
import { computed } from 'vue';
import type { Operation } from '../../../app/editing/operations';
import { MAX_MARGIN_MM } from '../../../app/structures/margin';
import { valueOf } from '../../format';
import { useStructures } from '../../stores/structures';
import NumberField from '../NumberField.vue';
import MarginFields from './MarginFields.vue';
import SourceOrder from './SourceOrder.vue';

const COMBINATIONS = {
  union: 'Union: in any of them',
  subtraction: 'Subtraction: the first, less the rest',
  intersection: 'Intersection: in all of them',
};
const NOTES: Partial<Record<Operation['kind'], string>> = {
  overlaps: 'Each loses what those above it hold. Targets, the prostate and locked structures are never trimmed.',
  interpolate: 'Fills the empty slices between outlines.',
  reinterpolate: 'Redraws the slices between those that you corrected by hand.',
};
const NUMBERS = [
  { key: 'gapMm', label: 'Gap', min: 0, max: MAX_MARGIN_MM },
  { key: 'thicknessMm', label: 'Thickness', min: 0.5, max: MAX_MARGIN_MM },
  { key: 'sigmaMm', label: 'Strength', min: 0.5, max: 10 },
  { key: 'longestGapMm', label: 'Longest gap', min: 1, max: 1000 },
];

const operation = defineModel<Operation>({ required: true });
const structures = useStructures();
const numbers = computed(() =>
  NUMBERS.flatMap((field) => {
    const value: unknown = Reflect.get(operation.value, field.key);
    return typeof value === 'number' ? { ...field, value } : [];
  }),
);

function change(changes: object): void {
  operation.value = { ...operation.value, ...changes };
}
</script>

<template>
  <p v-if="NOTES[operation.kind]" class="muted">{{ NOTES[operation.kind] }}</p>
  <select
    v-if="operation.kind in COMBINATIONS"
    aria-label="Combination"
    :value="operation.kind"
    @change="change({ kind: valueOf($event) })"
  >
    <option v-for="(label, kind) in COMBINATIONS" :key="kind" :value="kind">{{ label }}</option>
  </select>
  <SourceOrder
    v-if="operation.kind in COMBINATIONS || operation.kind === 'overlaps'"
    :model-value="operation.sources"
    @update:model-value="(sources) => change({ sources })"
  />
  <label v-else class="row">
    <span class="caption">Of</span>
    <select class="grow" :value="operation.sources[0]" @change="change({ sources: [valueOf($event)] })">
      <option v-for="roi in structures.rois" :key="roi.id" :value="roi.id">{{ roi.name }}</option>
    </select>
  </label>
  <MarginFields v-if="operation.kind === 'margin'" v-model="operation" />
  <NumberField
    v-for="{ key, value, ...field } in numbers"
    :key
    v-bind="field"
    :model-value="value"
    @update:model-value="(mm) => change({ [key]: mm })"
  />
</template>

<style scoped>
.caption {
  width: 3.2rem;
}
</style>
