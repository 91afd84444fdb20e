<script setup lang="ts">
import { valueOf } from '../format';

const { label, min, max, unit = 'mm' } = defineProps<{ label: string; min: number; max: number; unit?: string }>();
const model = defineModel<number>({ required: true });

function enter(event: Event): void {
  const input = event.target as HTMLInputElement;
  if (input.validity.valid) model.value = Number(valueOf(event));
}

/** What the field shows must be what is in force. */
function restore(event: Event): void {
  (event.target as HTMLInputElement).value = String(model.value);
}
</script>

<template>
  <label class="row">
    <span class="grow">{{ label }}</span>
    <input
      type="number"
      step="any"
      required
      :min
      :max
      :value="model"
      @input="enter"
      @blur="restore"
      @focus="($event.target as HTMLInputElement).select()"
    />
    <span v-if="unit" class="muted">{{ unit }}</span>
  </label>
</template>
