<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import type { Roi } from '../../../app/editing/roi';
import { DEFAULT_TOLERANCE_MM, type Metrics } from '../../../app/review/metrics';
import { counterpartOf } from '../../../app/review/pairing';
import type { Slices, Structure } from '../../../app/structures/structure';
import { latestOnly } from '../../latest-only';
import { usePatient } from '../../stores/patient';
import { inGeometryWorker } from '../../workers/geometry';

const { roi, reference } = defineProps<{
  roi: Roi;
  reference: { readonly name: string; readonly structures: readonly Structure[] };
}>();
const { grid } = usePatient();
const match = computed(() => counterpartOf(roi.name, reference.structures));
const measured = shallowRef<{ wanted: Slices; got: Slices; metrics: Metrics }>();

const rows = computed(() => {
  const last = measured.value;
  const metrics = last?.wanted === match.value?.slices && last?.got === roi.slices ? last.metrics : undefined;
  const show = (field: keyof Metrics, decimals: number, unit = ''): string =>
    !metrics ? '…' : Number.isFinite(metrics[field]) ? metrics[field].toFixed(decimals) + unit : 'none';
  return {
    Dice: show('dice', 3),
    [`Surface Dice, ${DEFAULT_TOLERANCE_MM} mm`]: show('surfaceDice', 3),
    'Mean distance': show('asdMm', 1, ' mm'),
    HD95: show('hd95Mm', 1, ' mm'),
    'Added path': show('addedPathMm', 0, ' mm'),
  };
});

const measure = latestOnly(async () => {
  const [wanted, got] = [match.value?.slices, roi.slices];
  if (wanted)
    measured.value = {
      wanted,
      got,
      metrics: await inGeometryWorker((tasks) => tasks.compareStructures(wanted, got, grid)),
    };
});

watch([match, () => roi.slices], measure, { immediate: true });
</script>

<template>
  <div v-if="match" aria-label="Against the reference">
    <p class="muted clipped">Against {{ match.name }} (dashed) in {{ reference.name }}</p>
    <p v-for="(value, label) in rows" :key="label" class="row">
      <span class="grow">{{ label }}</span><span>{{ value }}</span>
    </p>
  </div>
  <p v-else class="muted">
    The reference has no {{ roi.name }}. Give this structure a reference's name to compare them.
  </p>
</template>
