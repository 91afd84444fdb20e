<script setup lang="ts">
import { CircleX } from '@lucide/vue';
import { plural } from '../../../app/collections';
import { request } from '../../bridge';
import { formatPersonName } from '../../format';
import { useWorklist } from '../../stores/worklist';

const worklist = useWorklist();

function patientOf(caseId: string): string {
  const row = worklist.rows?.find(({ id }) => id === caseId);
  return row ? `${formatPersonName(row.patientName)} ${row.patientId}` : 'A case';
}
</script>

<template>
  <ul v-if="worklist.network.sends.length > 0" class="notices" aria-label="Failed sends">
    <li v-for="{ caseId, key, destination, attempts, error } in worklist.network.sends" :key="caseId + key" class="row">
      <CircleX class="danger" />
      <span class="grow">
        <strong>{{ patientOf(caseId) }} has not reached {{ destination.name }}</strong> after
        {{ plural(attempts, 'attempt') }}.
        <span class="muted">{{ error }}</span>
      </span>
      <button @click="request('retrySend', { caseId, key })">Retry</button>
      <button @click="request('dropSend', { caseId, key })">Give up</button>
    </li>
  </ul>
</template>

<style scoped>
li {
  padding: 0.4rem 0.75rem;
  background: var(--panel);
}
</style>
