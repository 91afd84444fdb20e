<script setup lang="ts">
import { BadgeCheck, ScanSearch } from '@lucide/vue';
import { computed } from 'vue';
import { plural } from '../../../app/collections';
import { isApproved } from '../../../app/review/approval';
import { useReview } from '../../stores/review';
import { useStructures } from '../../stores/structures';
import { goToFinding } from '../../workflows/review';
import ActionButton from '../ActionButton.vue';
import FindingList from './FindingList.vue';

const [review, structures] = [useReview(), useStructures()];

const progress = computed(() => {
  const { rois, seen } = structures;
  const drawn = new Set(rois.filter(({ type }) => type !== 'EXTERNAL').flatMap(({ slices }) => [...slices.keys()]));
  return [
    `${[...drawn].filter((slice) => seen.has(slice)).length}/${drawn.size} seen`,
    ...(review.places.length > 0 ? [`${review.unseenDoubtful.length} doubtful`] : []),
    `${rois.filter(isApproved).length}/${rois.length} approved`,
  ].join(' · ');
});
</script>

<template>
  <section aria-label="Review">
    <header class="row">
      <h2 class="grow">{{ review.findings.length > 0 ? plural(review.findings.length, 'finding') : 'Review' }}</h2>
      <ActionButton action="nextPlace" :icon="ScanSearch" />
      <ActionButton action="approveAll" :icon="BadgeCheck" text="Approve all" />
    </header>
    <p class="muted">{{ progress }}</p>
    <FindingList :findings="review.findings" @choose="goToFinding" />
  </section>
</template>

<style scoped>
section {
  display: flex;
  flex: none;
  flex-direction: column;
  max-height: 24vh;
  padding-bottom: 0.3rem;
  border-top: 1px solid var(--line);
}
header {
  gap: 0.2rem;
  padding: 0.3rem 0.4rem 0 0.75rem;
}
p {
  padding: 0.1rem 0.75rem;
}
</style>
