<script setup lang="ts">
import {
  ArrowDownToLine,
  ArrowUpToLine,
  BetweenHorizontalStart,
  Brush,
  Eraser,
  Hand,
  MousePointer2,
  Move,
  PanelBottomClose,
  PanelTopClose,
  PenTool,
  Redo2,
  Ruler,
  Undo2,
} from '@lucide/vue';
import type { Component } from 'vue';
import type { ActionId } from '../../../app/contract/actions';
import ActionButton from '../ActionButton.vue';

const GROUPS: Partial<Record<ActionId, Component>>[] = [
  { select: MousePointer2, brush: Brush, pen: PenTool, deform: Hand, move: Move, ruler: Ruler },
  {
    clearSlice: Eraser,
    copyFromAbove: ArrowDownToLine,
    copyFromBelow: ArrowUpToLine,
    trimAbove: PanelTopClose,
    trimBelow: PanelBottomClose,
    interpolate: BetweenHorizontalStart,
  },
  { undo: Undo2, redo: Redo2 },
];
</script>

<template>
  <nav aria-label="Tools">
    <template v-for="(group, index) in GROUPS" :key="index">
      <hr v-if="index > 0" class="divider" />
      <ActionButton v-for="(icon, action) in group" :key="action" :action :icon side="right" />
    </template>
  </nav>
</template>

<style scoped>
nav {
  display: flex;
  flex: none;
  flex-direction: column;
  gap: 0.2rem;
  align-items: center;
  width: 3.5rem;
  padding: 0.35rem 0;
  overflow-y: auto;
  background: var(--panel);
  border-right: 1px solid var(--line);
}
</style>
