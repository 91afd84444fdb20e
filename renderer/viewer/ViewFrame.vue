<script setup lang="ts">
import { Maximize2, Minimize2 } from '@lucide/vue';
import { useView } from '../stores/view';
import type { ViewName } from './planes';

const { name, label, detail = '' } = defineProps<{ name: ViewName; label: string; detail?: string }>();
const view = useView();
</script>

<template>
  <section
    class="frame"
    :aria-label="`${label} view`"
    tabindex="0"
    @pointerenter="view.active = name"
    @focusin="view.active = name"
  >
    <slot />
    <header class="row">
      <span class="title clipped"
        ><strong>{{ label }}</strong> <span class="muted">{{ detail }}</span></span
      >
      <span class="grow" />
      <button
        class="icon"
        :title="`${view.maximised ? 'Restore' : 'Maximise'} (Z)`"
        :aria-label="`${view.maximised ? 'Restore' : 'Maximise'} ${label}`"
        @click="view.toggleMaximised(name)"
      >
        <component :is="view.maximised ? Minimize2 : Maximize2" />
      </button>
    </header>
  </section>
</template>

<style scoped>
.frame {
  position: relative;
  min-width: 0;
  min-height: 0;
  overflow: hidden;
  background: #000;
  text-shadow:
    0 0 3px #000,
    0 0 2px #000;
  outline: none;
}
.frame:focus-visible::after {
  content: '';
  position: absolute;
  inset: 0;
  border: 1px solid var(--accent);
  pointer-events: none;
}
header {
  position: absolute;
  inset: 0 0 auto;
  padding-left: 0.25rem;
  pointer-events: none;
}
/* Bone is as white as the text. */
.title {
  padding: 0.1rem 0.45rem;
  background: #000b;
  border-radius: 0.3rem;
}
header .muted {
  color: #c3ccd9;
}
button {
  pointer-events: auto;
  color: var(--muted);
}
button svg {
  width: 1rem;
  height: 1rem;
}
</style>
