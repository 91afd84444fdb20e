<script setup lang="ts">
import { computed } from 'vue';
import { axesOf, cellStart, nearestIndex, planeOf } from '../../../app/imaging/grid';
import { toPatient } from '../../../app/imaging/orientation';
import { vector } from '../../../app/imaging/vector';
import { request } from '../../bridge';
import { usePatient } from '../../stores/patient';
import { useStatus } from '../../stores/status';
import { useTools } from '../../stores/tools';
import { useView } from '../../stores/view';
import { TOOLS } from '../../tools';
import { PLANES } from '../../viewer/planes';

const [patient, status, tools, view] = [usePatient(), useStatus(), useTools(), useView()];

const probe = computed(() => {
  const { pointer } = tools;
  if (!pointer || !patient.current) return '';
  const { scan } = patient.current;
  const axes = axesOf(scan.grid);
  // The slice may have changed under a pointer that has not moved.
  const point = vector((a) => (a === PLANES[pointer.plane].through ? view.cursor[a] : pointer.point[a]));
  if (axes.some((axis, a) => point[a] < cellStart(axis, 0) || point[a] > cellStart(axis, axis.length))) return '';
  const [i, j, k] = axes.map((axis, a) => nearestIndex(axis, point[a]));
  const position = toPatient(scan.frame, point).map((mm, a) => `${'xyz'[a]} ${mm.toFixed(1)}`);
  return `${planeOf(scan, k)[j * axes[0].length + i]} HU · ${position.join(', ')} mm`;
});
</script>

<template>
  <footer class="row">
    <div v-if="status.task" class="row grow" role="status">
      <progress :value="status.task.fraction" :aria-label="status.task.step" />
      <span>{{ status.task.step }}…</span>
      <button v-if="status.task.canCancel" @click="request('cancel', {})">Cancel</button>
    </div>
    <strong v-else-if="status.hint" class="grow clipped warning" role="status">{{ status.hint }}</strong>
    <span v-else class="grow clipped muted">{{
      patient.current ? TOOLS[tools.name].help : 'Research software, not a cleared medical device.'
    }}</span>
    <output aria-label="Under the pointer" aria-live="off">{{ probe }}</output>
    <span v-if="status.engine" class="muted">Engine: {{ status.engine }}</span>
  </footer>
</template>

<style scoped>
footer {
  flex: none;
  gap: 1rem;
  height: 2.2rem;
  padding: 0 0.75rem;
  font-size: 0.92rem;
  white-space: nowrap;
  background: var(--panel);
  border-top: 1px solid var(--line);
}
progress {
  width: 14rem;
}
button {
  min-height: 1.7rem;
}
</style>
