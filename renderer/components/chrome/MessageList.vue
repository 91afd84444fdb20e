<script setup lang="ts">
import { CircleCheck, CircleX, TriangleAlert, X } from '@lucide/vue';
import { useStatus } from '../../stores/status';

const ICONS = { done: CircleCheck, warning: TriangleAlert, error: CircleX };
const status = useStatus();
</script>

<template>
  <ul v-if="status.messages.length > 0" class="notices" aria-label="Messages">
    <li
      v-for="message in status.messages"
      :key="message.text"
      :class="`is-${message.kind}`"
      :role="message.kind === 'done' ? 'status' : 'alert'"
    >
      <component :is="ICONS[message.kind]" class="sign" :aria-label="message.kind" />
      <span class="grow">{{ message.text }}</span>
      <button class="icon" aria-label="Dismiss" @click="status.dismiss(message)"><X /></button>
    </li>
  </ul>
</template>

<style scoped>
li {
  display: flex;
  gap: 0.5rem;
  padding: 0.5rem 0.3rem 0.5rem 0.75rem;
  overflow-wrap: anywhere;
  user-select: text;
  background: var(--raised);
  border-top: 1px solid var(--hover);
}
.is-done .sign {
  color: var(--success);
}
.is-warning .sign {
  color: var(--warning);
}
.is-error .sign {
  color: var(--danger);
}
button.icon {
  width: 1.5rem;
  min-height: 0;
  height: 1.5rem;
  color: var(--muted);
}
</style>
