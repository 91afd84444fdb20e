<script setup lang="ts">
import { FolderOpen } from '@lucide/vue';
import ActionButton from '../ActionButton.vue';
import MessageList from './MessageList.vue';
import TrigoneMark from './TrigoneMark.vue';
</script>

<template>
  <main>
    <div class="target column">
      <TrigoneMark class="mark" />
      <h1>Open a planning CT</h1>
      <p class="muted">Drop a DICOM folder, a zip or a NIfTI file anywhere in this window.</p>
      <div class="row">
        <ActionButton action="openFolder" :icon="FolderOpen" text="Open folder" class="primary" />
        <ActionButton action="openSample" text="Try the synthetic sample patient" />
      </div>
    </div>
    <MessageList />
  </main>
</template>

<style scoped>
main {
  display: grid;
  flex: 1;
  grid-template-columns: 44rem;
  gap: 1rem;
  place-content: center;
}
.target {
  gap: 1rem;
  align-items: center;
  padding: 3.5rem 2rem;
  border: 1px dashed var(--hover);
  border-radius: 1rem;
}
.mark {
  width: 4.5rem;
  height: 4.5rem;
  stroke-width: 1.1;
}
h1 {
  font-size: 1.7rem;
  font-weight: 600;
}
.row {
  margin-top: 0.75rem;
}
</style>
