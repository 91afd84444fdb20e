<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Finding } from '../../../app/review/checks';
import { MAX_NAME_LENGTH } from '../../../app/structures/names';
import type { Asked, Confirmation } from '../../stores/dialog';
import { goToFinding } from '../../workflows/review';
import FindingList from '../review/FindingList.vue';
import ModalDialog from './ModalDialog.vue';

const { asked } = defineProps<{ asked: Asked<Confirmation> }>();
const name = ref(asked.name ?? '');
const isBlocked = computed(() => asked.findings.some(({ blocks }) => blocks));

function show(finding: Finding): void {
  asked.answer();
  goToFinding(finding);
}
</script>

<template>
  <ModalDialog :title="isBlocked ? 'This must be mended first' : asked.title" @close="asked.answer()">
    <form class="column" @submit.prevent="!isBlocked && asked.answer(name.trim())">
      <label v-if="asked.name !== undefined && !isBlocked" class="row">
        Your name
        <input v-model="name" class="grow" type="text" required pattern=".*\S.*" :maxlength="MAX_NAME_LENGTH" />
      </label>
      <p v-if="asked.note" class="warning">{{ asked.note }}</p>
      <div class="row buttons">
        <button type="button" @click="asked.answer()">Go back</button>
        <button v-if="!isBlocked" class="primary">{{ asked.go }}</button>
      </div>
    </form>
    <FindingList v-if="asked.findings.length > 0" class="findings" :findings="asked.findings" @choose="show" />
  </ModalDialog>
</template>

<style scoped>
/* The findings read first, but the form comes first for the keyboard. */
form {
  order: 1;
}
.findings {
  width: 38rem;
  max-height: 50vh;
}
.buttons {
  justify-content: end;
}
</style>
