<script setup lang="ts">
import { useDialog } from '../../stores/dialog';
import ModalDialog from './ModalDialog.vue';

const dialog = useDialog();
</script>

<template>
  <ModalDialog v-if="dialog.question" :title="dialog.question.title" @close="dialog.question.answer()">
    <p>{{ dialog.question.text }}</p>
    <button
      v-for="([answer, label, picture], index) in dialog.question.answers"
      :key="answer"
      :class="{ primary: index === 0, pictured: picture }"
      @click="dialog.question.answer(answer)"
    >
      <img v-if="picture" :src="picture" alt="" />{{ label }}
    </button>
  </ModalDialog>
</template>

<style scoped>
p {
  max-width: 34rem;
  margin-bottom: 0.5rem;
}
.pictured {
  flex: none;
  gap: 1rem;
  justify-content: start;
  padding: 0.3rem 1rem 0.3rem 0.3rem;
}
img {
  width: 7rem;
  border-radius: var(--radius);
}
</style>
