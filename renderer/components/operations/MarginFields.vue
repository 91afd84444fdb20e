<script setup lang="ts">
import { ref } from 'vue';
import type { Recipe } from '../../../app/editing/recipe';
import { MAX_MARGIN_MM, SIDES, uniformMargins } from '../../../app/structures/margin';
import NumberField from '../NumberField.vue';

const recipe = defineModel<Extract<Recipe, { kind: 'margin' }>>({ required: true });
const isUniform = ref(new Set(Object.values(recipe.value.marginsMm)).size === 1);

function setUniform(mm: number): void {
  recipe.value = { ...recipe.value, marginsMm: uniformMargins(mm) };
}
</script>

<template>
  <div class="row">
    <label v-for="(label, direction) in { grow: 'Grow', shrink: 'Shrink' }" :key="direction" class="row">
      <input
        type="radio"
        name="direction"
        :checked="recipe.direction === direction"
        @change="recipe = { ...recipe, direction }"
      />{{ label }}
    </label>
    <span class="grow" />
    <label class="row"
      ><input v-model="isUniform" type="checkbox" @change="setUniform(recipe.marginsMm.left)" />Uniform</label
    >
  </div>
  <NumberField
    v-if="isUniform"
    label="All sides"
    :min="0"
    :max="MAX_MARGIN_MM"
    :model-value="recipe.marginsMm.left"
    @update:model-value="setUniform"
  />
  <div v-else class="sides">
    <NumberField
      v-for="side in SIDES"
      :key="side"
      :label="side"
      unit=""
      :min="0"
      :max="MAX_MARGIN_MM"
      :model-value="recipe.marginsMm[side]"
      @update:model-value="(mm) => (recipe = { ...recipe, marginsMm: { ...recipe.marginsMm, [side]: mm } })"
    />
    <span class="muted">mm, the patient’s sides</span>
  </div>
</template>

<style scoped>
.sides {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 0.3rem 0.8rem;
}
.sides > label {
  text-transform: capitalize;
}
.sides > span {
  grid-column: span 2;
  font-size: 0.9rem;
}
.sides :deep(input) {
  width: 4.2rem;
}
</style>
