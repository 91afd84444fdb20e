<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue';
import { computed, onMounted, useTemplateRef } from 'vue';
import { plural } from '../../../app/collections';
import { isRecipe } from '../../../app/editing/operations';
import { roiWithId } from '../../../app/editing/roi';
import { MAX_NAME_LENGTH } from '../../../app/structures/names';
import { changedSlices, type Slices } from '../../../app/structures/structure';
import { volumeCc } from '../../../app/structures/volume';
import { formatCc, valueOf } from '../../format';
import { useOperation, type Proposal } from '../../stores/operation';
import { usePatient } from '../../stores/patient';
import { useStructures } from '../../stores/structures';
import OperationFields from './OperationFields.vue';

const { proposal } = defineProps<{ proposal: Proposal }>();
const [operation, structures] = [useOperation(), useStructures()];
const { grid } = usePatient();
const form = useTemplateRef<HTMLFormElement>('form');

const effects = computed(() =>
  operation.changed.map(({ id, name, slices, edits }) => {
    const old = roiWithId(structures.rois, id);
    const before: Slices = old?.slices ?? new Map();
    const volumes = `${old ? `${formatCc(volumeCc(before, grid))} → ` : ''}${formatCc(volumeCc(slices, grid))}`;
    const losesEdits = old && old.edits.size > 0 && edits.size === 0;
    return `${name}: ${volumes}, ${plural(changedSlices(before, slices).length, 'slice')}${losesEdits ? '; replaces your edits' : ''}`;
  }),
);

onMounted(() => form.value?.querySelector<HTMLElement>('input[type=number]')?.focus());
</script>

<template>
  <form
    ref="form"
    class="column"
    :aria-label="proposal.title"
    :aria-busy="!operation.isCurrent"
    @submit.prevent="operation.apply()"
  >
    <h2>{{ proposal.title }}</h2>
    <div class="fields column">
      <OperationFields
        :model-value="proposal.operation"
        @update:model-value="(next) => operation.revise({ operation: next })"
      />
      <div v-if="isRecipe(proposal.operation)" class="row">
        <span class="caption">Into</span>
        <select
          class="grow"
          aria-label="Into"
          :value="proposal.targetId ?? ''"
          @change="operation.revise({ targetId: valueOf($event) || undefined })"
        >
          <option value="">New:</option>
          <option v-for="roi in structures.rois" :key="roi.id" :value="roi.id" :disabled="roi.isLocked">
            {{ roi.name }}
          </option>
        </select>
        <input
          v-if="!proposal.targetId"
          class="name"
          type="text"
          list="tg263"
          aria-label="New name"
          :maxlength="MAX_NAME_LENGTH"
          :value="proposal.newName"
          @input="operation.revise({ newName: valueOf($event) })"
        />
      </div>
    </div>
    <div role="status" :class="{ muted: !operation.isCurrent }">
      <p v-if="operation.problem" class="row"><TriangleAlert class="warning" />{{ operation.problem }}</p>
      <p v-else-if="effects.length === 0" class="muted">
        {{ operation.isCurrent ? 'This would change nothing.' : 'Working…' }}
      </p>
      <p v-for="effect in effects" :key="effect">{{ effect }}</p>
    </div>
    <div class="row">
      <button type="button" class="grow" @click="operation.propose(undefined)">Cancel</button>
      <button class="grow primary" :disabled="operation.isCurrent && effects.length === 0">Apply</button>
    </div>
  </form>
</template>

<style scoped>
form {
  min-height: 0;
  padding: 0.75rem;
  border-top: 2px solid var(--accent);
}
.fields {
  overflow-y: auto;
}
.fields > :deep(*) {
  flex-shrink: 0;
}
.caption {
  flex: none;
  width: 3.2rem;
}
.name {
  width: 10.5rem;
}
</style>
