<script setup lang="ts">
import { BadgeCheck, Copy, LocateFixed, Pencil, RefreshCw, Trash2, TriangleAlert } from '@lucide/vue';
import { computed } from 'vue';
import { plural } from '../../../app/collections';
import { describeRecipe } from '../../../app/editing/recipe';
import { isStale, roiWithId, type Roi } from '../../../app/editing/roi';
import { describeReview } from '../../../app/review/approval';
import { adviceOn } from '../../../app/structures/tg263';
import { colourOf, cssColour, valueOf } from '../../format';
import { useStructures } from '../../stores/structures';
import { rename } from '../../workflows/list-edits';
import ActionButton from '../ActionButton.vue';
import ReferenceMetrics from './ReferenceMetrics.vue';
import TypeSelect from './TypeSelect.vue';

const ORIGINS = { AUTOMATIC: 'Automatic', SEMIAUTOMATIC: 'Semi-automatic', MANUAL: 'Manual' };

const { roi } = defineProps<{ roi: Roi }>();
const structures = useStructures();
const advice = computed(() => adviceOn(roi.name));
const isOutOfDate = computed(() => isStale(roi, structures.rois));
const formula = computed(
  () =>
    roi.derivation &&
    describeRecipe(roi.derivation.recipe, (id) => roiWithId(structures.rois, id)?.name ?? '(deleted)'),
);
</script>

<template>
  <section class="column" aria-label="Selected structure">
    <div class="row buttons">
      <strong class="grow clipped">{{ roi.name }}</strong>
      <ActionButton action="approve" :icon="BadgeCheck" />
      <ActionButton action="jump" :icon="LocateFixed" />
      <ActionButton action="rename" :icon="Pencil" />
      <ActionButton action="duplicate" :icon="Copy" />
      <ActionButton action="remove" :icon="Trash2" />
    </div>
    <div class="row">
      <input
        type="color"
        aria-label="Colour"
        :value="cssColour(roi.colour)"
        @change="structures.replace({ ...roi, colour: colourOf(valueOf($event)) }, 'Change colour')"
      />
      <TypeSelect
        class="grow"
        :model-value="roi.type"
        :disabled="roi.isLocked"
        @update:model-value="(type) => structures.replace({ ...roi, type }, 'Change type')"
      />
    </div>
    <p class="muted">
      {{ ORIGINS[roi.generation] }} · {{ plural(roi.slices.size, 'slice') }} · {{ roi.edits.size }} edited<br />{{
        describeReview(roi)
      }}
    </p>
    <p v-if="advice" class="row">
      <TriangleAlert class="warning" />
      <span class="grow">{{ advice.problem }}</span>
      <button v-if="advice.suggestion && !roi.isLocked" @click="rename(roi, advice.suggestion)">
        Use {{ advice.suggestion }}
      </button>
    </p>
    <div v-if="formula" class="row">
      <p class="grow">
        = {{ formula }}
        <span v-if="isOutOfDate && roi.slices.size > 0" class="warning"><br />Stale: a source has changed.</span>
      </p>
      <ActionButton
        action="update"
        :icon="RefreshCw"
        :text="roi.slices.size > 0 ? 'Update' : 'Derive'"
        :class="{ primary: isOutOfDate }"
      />
    </div>
    <ReferenceMetrics v-if="structures.reference" :roi :reference="structures.reference" />
  </section>
</template>

<style scoped>
section {
  padding: 0.4rem 0.75rem 0.75rem;
  overflow-y: auto;
  border-top: 1px solid var(--line);
}
.buttons {
  gap: 0;
}
</style>
