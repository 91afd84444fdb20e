<script setup lang="ts">
import { FolderOpen } from '@lucide/vue';
import { onMounted } from 'vue';
import { useWorklist } from '../../stores/worklist';
import ActionButton from '../ActionButton.vue';
import MessageList from '../chrome/MessageList.vue';
import TrigoneMark from '../chrome/TrigoneMark.vue';
import FailedSends from '../network/FailedSends.vue';
import CaseTable from './CaseTable.vue';

const worklist = useWorklist();
onMounted(worklist.refresh);
</script>

<template>
  <main class="column" :class="{ first: worklist.rows?.length === 0 }">
    <div v-if="worklist.rows" class="target row">
      <TrigoneMark class="mark" />
      <div class="grow">
        <h1>Open a planning CT</h1>
        <p class="muted">Drop a DICOM folder, a zip or a NIfTI file anywhere in this window.</p>
      </div>
      <div class="row">
        <ActionButton action="openFolder" :icon="FolderOpen" text="Open folder" class="primary" />
        <ActionButton action="openSample" text="Try the synthetic sample patient" />
      </div>
    </div>
    <MessageList />
    <FailedSends />
    <CaseTable v-if="worklist.rows?.length" :rows="worklist.rows" />
  </main>
</template>

<style scoped>
main {
  flex: 1;
  gap: 1rem;
  align-self: center;
  width: min(100%, 84rem);
  min-height: 0;
  padding: 1rem;
}
.target {
  gap: 1rem;
  padding: 0.8rem 1.2rem;
  border: 1px dashed var(--hover);
  border-radius: 1rem;
}
.mark {
  display: none;
  width: 4.5rem;
  height: 4.5rem;
  stroke-width: 1.1;
}
h1 {
  font-size: 1.3rem;
  font-weight: 600;
}
.first {
  justify-content: center;
  width: 46rem;
}
.first .target {
  flex-direction: column;
  gap: 1.5rem;
  padding: 3.5rem 2rem;
  text-align: center;
}
.first .mark {
  display: block;
}
</style>
