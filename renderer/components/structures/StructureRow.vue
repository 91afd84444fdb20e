<script setup lang="ts">
import { BadgeCheck, Eye, EyeOff, Lock, LockOpen, Pencil, TriangleAlert } from '@lucide/vue';
import { computed, useTemplateRef, watchPostEffect } from 'vue';
import { plural } from '../../../app/collections';
import { isStale, type Roi } from '../../../app/editing/roi';
import { MAX_NAME_LENGTH } from '../../../app/structures/names';
import { volumeCc } from '../../../app/structures/volume';
import { cssColour, formatCc, valueOf } from '../../format';
import { usePatient } from '../../stores/patient';
import { useStructures } from '../../stores/structures';
import { rename, toggleLock } from '../../workflows/list-edits';
import { jumpTo } from '../../workflows/navigate';

const { roi } = defineProps<{ roi: Roi }>();
const structures = useStructures();
const { grid } = usePatient();
const row = useTemplateRef<HTMLElement>('row');
const nameInput = useTemplateRef<HTMLInputElement>('nameInput');

const isSelected = computed(() => structures.selected?.id === roi.id);
const isHidden = computed(() => structures.hiddenIds.has(roi.id));
const isOutOfDate = computed(() => roi.slices.size > 0 && isStale(roi, structures.rois));
const size = computed(() => {
  if (roi.slices.size > 0) return formatCc(volumeCc(roi.slices, grid));
  return roi.marks.length > 0 ? plural(roi.marks.length, 'mark') : roi.derivation ? 'to derive' : 'empty';
});

watchPostEffect(() => {
  if (isSelected.value) row.value?.scrollIntoView({ block: 'nearest' });
});
watchPostEffect(() => {
  nameInput.value?.focus();
  nameInput.value?.select();
});

function endRenaming(name: string): void {
  if (structures.renamingId !== roi.id) return;
  structures.renamingId = undefined;
  rename(roi, name);
}
</script>

<template>
  <li
    ref="row"
    class="row"
    :class="{ selected: isSelected, hidden: isHidden }"
    :aria-current="isSelected"
    :aria-label="roi.name"
    @click="structures.selectedId = roi.id"
    @dblclick="jumpTo(roi)"
  >
    <button
      class="icon"
      :aria-label="`${isHidden ? 'Show' : 'Hide'} ${roi.name}`"
      :title="isHidden ? 'Show' : 'Hide'"
      @click.stop="structures.toggleHidden(roi.id)"
      @dblclick.stop
    >
      <component :is="isHidden ? EyeOff : Eye" />
    </button>
    <span class="swatch" :style="{ background: cssColour(roi.colour) }" />
    <input
      v-if="structures.renamingId === roi.id"
      ref="nameInput"
      class="grow"
      type="text"
      list="tg263"
      aria-label="Name"
      :maxlength="MAX_NAME_LENGTH"
      :value="roi.name"
      @keydown.enter.prevent="endRenaming(valueOf($event))"
      @keydown.escape.prevent="endRenaming(roi.name)"
      @blur="endRenaming(valueOf($event))"
      @dblclick.stop
    />
    <template v-else>
      <span class="name grow clipped" :title="roi.name">{{ roi.name }}</span>
      <span v-if="isOutOfDate" class="stale warning"><TriangleAlert />stale</span>
      <BadgeCheck v-else-if="roi.review?.status === 'approved'" class="success" aria-label="approved" />
      <Pencil v-else-if="roi.review" class="muted" aria-label="edited" />
      <span class="size muted">{{ size }}</span>
    </template>
    <button
      class="icon"
      :class="{ unlocked: !roi.isLocked }"
      :aria-label="`${roi.isLocked ? 'Unlock' : 'Lock'} ${roi.name}`"
      :title="roi.isLocked ? 'Unlock' : 'Lock'"
      @click.stop="toggleLock(roi)"
      @dblclick.stop
    >
      <component :is="roi.isLocked ? Lock : LockOpen" />
    </button>
  </li>
</template>

<style scoped>
li {
  gap: 0.4rem;
  height: 2.25rem;
  padding: 0 0.3rem;
  border-left: 3px solid transparent;
  cursor: pointer;
}
li:hover {
  background: var(--raised);
}
li.selected {
  background: var(--accent-ground);
  border-color: var(--accent);
}
.selected .name {
  font-weight: 600;
}
.hidden .name,
.hidden .swatch {
  opacity: 0.45;
}
.swatch {
  flex: none;
  width: 0.85rem;
  height: 0.85rem;
  border-radius: 0.2rem;
}
.size {
  white-space: nowrap;
}
.stale {
  display: flex;
  gap: 0.2rem;
  align-items: center;
  font-size: 0.85rem;
}
svg {
  width: 1rem;
  height: 1rem;
}
button.icon {
  width: 1.8rem;
  min-height: 1.8rem;
  color: var(--muted);
}
li:not(:hover) .unlocked:not(:focus-visible) {
  opacity: 0;
}
</style>
