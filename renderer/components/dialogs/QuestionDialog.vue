<script setup lang="ts">
import { useDialog } from '../../stores/dialog';
import ModalDialog from './ModalDialog.vue';

const dialog = useDialog();
</script>

<template>
  <ModalDialog v-if="dialog.question" :title="dialog.question.title" @close="dialog.question.answer()">
    <p>{{ dialog.question.text }}</p>
    <button
      v-for="([answer, label], index) in dialog.question.answers"
      :key="answer"
      :class="{ primary: index === 0 }"
      @click="dialog.question.answer(answer)"
    >
      {{ label }}
    </button>
  </ModalDialog>
</template>

<style scoped>
p {
  max-width: 34rem;
  margin-bottom: 0.5rem;
}
</style>
