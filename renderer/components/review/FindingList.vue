<script setup lang="ts">
import { OctagonX, TriangleAlert } from '@lucide/vue';
import type { Finding } from '../../../app/review/checks';

defineProps<{ findings: readonly Finding[] }>();
defineEmits<{ choose: [Finding] }>();
</script>

<template>
  <ul aria-label="Findings">
    <li v-for="finding in findings" :key="finding.text">
      <button @click="$emit('choose', finding)">
        <OctagonX v-if="finding.blocks" class="danger" aria-label="blocks export" />
        <TriangleAlert v-else class="warning" />
        <span class="grow">{{ finding.text }}</span>
        <span v-if="finding.slice !== undefined" class="muted">slice {{ finding.slice + 1 }}</span>
      </button>
    </li>
  </ul>
</template>

<style scoped>
ul {
  overflow-y: auto;
}
button {
  width: 100%;
  min-height: 0;
  padding: 0.3rem 0.75rem;
  text-align: left;
  white-space: normal;
  overflow-wrap: anywhere;
  background: transparent;
}
svg {
  width: 1rem;
  height: 1rem;
}
</style>
