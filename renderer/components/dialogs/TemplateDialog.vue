<script setup lang="ts">
import { Plus, X } from '@lucide/vue';
import { computed, ref } from 'vue';
import { describeRecipe } from '../../../app/editing/recipe';
import {
  PROSTATE_TEMPLATE,
  templateFrom,
  withEntryRenamed,
  withTemplate,
  type Template,
} from '../../../app/editing/templates';
import { MAX_NAME_LENGTH, freeName } from '../../../app/structures/names';
import { colourOf, cssColour, valueOf } from '../../format';
import { useDialog } from '../../stores/dialog';
import { useSettings } from '../../stores/settings';
import { useStructures } from '../../stores/structures';
import TypeSelect from '../structures/TypeSelect.vue';
import ModalDialog from './ModalDialog.vue';

type Entry = Template['structures'][number];

const [dialog, settings, structures] = [useDialog(), useSettings(), useStructures()];
const index = ref(0);
const templates = computed(() => settings.current.templates);
const template = computed(() => templates.value[index.value]);
const nameFor = (wanted: string, taken: readonly { name: string }[]): string =>
  freeName(
    wanted,
    taken.map(({ name }) => name),
  );

function change(changes: Partial<Template>): void {
  settings.change({ templates: templates.value.with(index.value, { ...template.value, ...changes }) });
}

function changeEntry(row: number, changes: Partial<Entry>): void {
  change({ structures: template.value.structures.with(row, { ...template.value.structures[row], ...changes }) });
}

function addEntry(): void {
  const entries = template.value.structures;
  change({ structures: [...entries, { name: nameFor('New', entries), type: 'ORGAN', colour: [200, 200, 200] }] });
}

function saveCurrent(): void {
  settings.change({
    templates: [...templates.value, templateFrom(nameFor('My template', templates.value), structures.rois)],
  });
  index.value = templates.value.length - 1;
}

function remove(): void {
  const rest = templates.value.toSpliced(index.value, 1);
  index.value = 0;
  settings.change({ templates: rest.length > 0 ? rest : [PROSTATE_TEMPLATE] });
}

function apply(): void {
  structures.commit(withTemplate(structures.rois, template.value), { label: `Template ${template.value.name}` });
  dialog.page = undefined;
}
</script>

<template>
  <ModalDialog title="Templates" @close="dialog.page = undefined">
    <div class="row">
      <select v-model="index" class="grow" aria-label="Template">
        <option v-for="({ name }, position) in templates" :key="position" :value="position">{{ name }}</option>
      </select>
      <button class="primary" @click="apply">Add its missing structures</button>
    </div>
    <label class="row">
      Name
      <input
        class="grow"
        type="text"
        :maxlength="MAX_NAME_LENGTH"
        :value="template.name"
        @change="change({ name: valueOf($event).trim() || template.name })"
      />
    </label>
    <ul>
      <li v-for="(entry, row) in template.structures" :key="row" class="row">
        <input
          type="color"
          aria-label="Colour"
          :value="cssColour(entry.colour)"
          @change="changeEntry(row, { colour: colourOf(valueOf($event)) })"
        />
        <input
          type="text"
          list="tg263"
          aria-label="Structure name"
          :maxlength="MAX_NAME_LENGTH"
          :value="entry.name"
          @change="change(withEntryRenamed(template, row, valueOf($event)))"
        />
        <TypeSelect :model-value="entry.type" @update:model-value="(type) => changeEntry(row, { type })" />
        <span class="grow clipped muted">{{
          entry.recipe ? `= ${describeRecipe(entry.recipe, (name) => name)}` : ''
        }}</span>
        <button
          class="icon"
          :aria-label="`Remove ${entry.name}`"
          @click="change({ structures: template.structures.toSpliced(row, 1) })"
        >
          <X />
        </button>
      </li>
    </ul>
    <p class="muted">To change a recipe, change it on a patient and save those structures as a template.</p>
    <div class="row">
      <button @click="addEntry"><Plus />Add a row</button>
      <button :disabled="structures.rois.length === 0" @click="saveCurrent">New from this patient</button>
      <button @click="remove">{{ templates.length > 1 ? 'Delete template' : 'Restore the default' }}</button>
      <span class="grow" />
      <button @click="dialog.page = undefined">Close</button>
    </div>
  </ModalDialog>
</template>

<style scoped>
ul {
  width: 52rem;
  max-height: 56vh;
  overflow-y: auto;
}
li input[type='text'] {
  width: 12rem;
}
</style>
