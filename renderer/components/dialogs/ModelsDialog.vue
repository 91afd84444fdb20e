<script setup lang="ts">
import { FolderInput, Trash2 } from '@lucide/vue';
import { onMounted, ref, shallowRef } from 'vue';
import { plural } from '../../../app/collections';
import type { ModelCard } from '../../../app/contract/messages';
import { messageOf } from '../../../app/errors';
import { ORGANS } from '../../../app/structures/organs';
import { request } from '../../bridge';
import { useDialog } from '../../stores/dialog';
import { useSettings } from '../../stores/settings';
import ModalDialog from './ModalDialog.vue';

const [dialog, settings] = [useDialog(), useSettings()];
const models = shallowRef<readonly ModelCard[]>([]);
const problem = ref('');

async function refreshAfter(work?: () => Promise<unknown>): Promise<void> {
  try {
    problem.value = '';
    await work?.();
    models.value = await request('models', {});
  } catch (error) {
    problem.value = messageOf(error);
  }
}

async function importModel(): Promise<void> {
  const path = await request('choosePath', { kind: 'model' });
  if (path) await refreshAfter(() => request('importModel', { path }));
}

function scoring({ cases, isCrossValidated }: NonNullable<ModelCard['details']>): string {
  if (cases === 0) return 'not scored';
  return `${isCrossValidated ? 'cross-validated on' : 'scored on'} ${plural(cases, 'unseen case')}`;
}

onMounted(() => refreshAfter());
</script>

<template>
  <ModalDialog title="Models" @close="dialog.page = undefined">
    <table aria-label="Models">
      <thead>
        <tr>
          <th>Default</th>
          <th v-for="organ in ORGANS" :key="organ">{{ organ }}</th>
          <th />
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ id, name, details, problem: fault } in models" :key="id">
          <td>
            <label class="row">
              <input
                type="radio"
                name="model"
                :aria-label="name"
                :checked="settings.current.model === id"
                :disabled="!details"
                @change="details && settings.change({ model: id, engine: details.engine })"
              />
              <span class="about">
                <strong>{{ name }}</strong><br />
                <span v-if="details" class="muted">
                  {{ details.engine }} {{ details.version }} · trained on {{ plural(details.trainedOn, 'case') }} ·
                  {{ scoring(details) }}
                </span>
                <span v-else class="danger">{{ fault }}</span>
              </span>
            </label>
          </td>
          <td v-for="organ in ORGANS" :key="organ">{{ details?.dice[organ]?.toFixed(2) ?? '–' }}</td>
          <td>
            <button
              v-if="id"
              class="icon"
              :aria-label="`Remove ${name}`"
              :disabled="settings.current.model === id"
              @click="refreshAfter(() => request('removeModel', { id }))"
            >
              <Trash2 />
            </button>
          </td>
        </tr>
      </tbody>
    </table>
    <p class="muted">
      Mean Dice. Scores on different patients do not compare; trigone evaluate scores models on the same ones.
    </p>
    <p v-if="problem" class="danger about" role="alert">{{ problem }}</p>
    <div class="row">
      <button @click="importModel"><FolderInput />Import a model…</button>
      <span class="grow" />
      <button @click="dialog.page = undefined">Close</button>
    </div>
  </ModalDialog>
</template>

<style scoped>
.about {
  width: 28rem;
  overflow-wrap: anywhere;
}
</style>
