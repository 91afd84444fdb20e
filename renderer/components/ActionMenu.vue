<script setup lang="ts">
import { Check, ChevronDown } from '@lucide/vue';
import {
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuRoot,
  DropdownMenuTrigger,
} from 'reka-ui';
import type { Component } from 'vue';
import { ACTIONS, type ActionId } from '../../app/contract/actions';
import { keyLabel } from '../actions/keyboard';
import { useActions } from '../actions/use-actions';

defineProps<{ text: string; icon: Component; items: readonly ActionId[] }>();
const actions = useActions();
let chosen: ActionId | undefined;

/** The action waits until the menu has gone, so that what it opens can take the focus. */
function closed(event: Event): void {
  if (!chosen) return;
  event.preventDefault();
  void actions.run(chosen);
  chosen = undefined;
}
</script>

<template>
  <DropdownMenuRoot :modal="false">
    <DropdownMenuTrigger :disabled="!items.some((id) => actions.enabled.includes(id))">
      <component :is="icon" />{{ text }}<ChevronDown class="muted" />
    </DropdownMenuTrigger>
    <DropdownMenuPortal>
      <DropdownMenuContent class="popup menu" align="end" :side-offset="4" @close-auto-focus="closed">
        <DropdownMenuItem
          v-for="id in items"
          :key="id"
          class="item row"
          :class="{ apart: ACTIONS[id].startsGroup && id !== items[0] }"
          :disabled="!actions.enabled.includes(id)"
          @select="chosen = id"
        >
          <span class="grow">{{ ACTIONS[id].label }}</span>
          <Check v-if="actions.checked.includes(id)" aria-label="on" />
          <kbd v-for="key in ACTIONS[id].keys?.slice(0, 1)" :key>{{ keyLabel(key) }}</kbd>
        </DropdownMenuItem>
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>
