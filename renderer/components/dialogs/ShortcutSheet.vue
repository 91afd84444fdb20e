<script setup lang="ts">
import { ACTIONS, MENUS } from '../../../app/contract/actions';
import { keyLabel } from '../../actions/keyboard';
import { useDialog } from '../../stores/dialog';
import ModalDialog from './ModalDialog.vue';

const MOUSE = [
  { label: 'Change slice', keys: ['Wheel'] },
  { label: 'Zoom', keys: ['Ctrl+Wheel'] },
  { label: 'Tool size', keys: ['Shift+Wheel'] },
  { label: 'Pan', keys: ['Middle drag', 'Ctrl+Drag'] },
  { label: 'Window and level', keys: ['Right drag'] },
  { label: 'Select an outline', keys: ['Right click'] },
  { label: 'Invert the brush; cut with the pen', keys: ['Shift'] },
];
const GROUPS = [
  { title: 'Mouse', entries: MOUSE },
  ...MENUS.map((title) => ({
    title,
    entries: Object.values(ACTIONS).filter(({ menu, keys }) => menu === title && keys),
  })),
];
const dialog = useDialog();
</script>

<template>
  <ModalDialog title="Keyboard and mouse" @close="dialog.page = undefined">
    <div class="sheet">
      <section v-for="{ title, entries } in GROUPS" :key="title">
        <h2>{{ title }}</h2>
        <p v-for="{ label, keys } in entries" :key="label" class="row">
          <span class="grow">{{ label.replace('…', '') }}</span>
          <kbd v-for="key in keys" :key>{{ keyLabel(key) }}</kbd>
        </p>
      </section>
    </div>
    <button @click="dialog.page = undefined">Close</button>
  </ModalDialog>
</template>

<style scoped>
.sheet {
  width: 96rem;
  max-width: 100%;
  columns: 4;
  column-gap: 2.5rem;
}
section {
  margin-bottom: 0.9rem;
  break-inside: avoid;
}
p {
  gap: 0.25rem;
}
button {
  align-self: flex-end;
}
</style>
