<script setup lang="ts">
import { TooltipContent, TooltipPortal, TooltipRoot, TooltipTrigger } from 'reka-ui';
import { computed, type Component } from 'vue';
import { ACTIONS, type ActionId } from '../../app/contract/actions';
import { keyLabel } from '../actions/keyboard';
import { useActions } from '../actions/use-actions';

defineOptions({ inheritAttrs: false });
const {
  action,
  icon,
  text = '',
  side = 'bottom',
} = defineProps<{ action: ActionId; icon?: Component; text?: string; side?: 'bottom' | 'right' }>();
const actions = useActions();
const entry = computed(() => ACTIONS[action]);

/** After a mouse click the button gives up the focus, so that Enter and Space do not press it again. */
function click(event: MouseEvent): void {
  if (event.detail > 0) (event.currentTarget as HTMLElement).blur();
  void actions.run(action);
}
</script>

<template>
  <TooltipRoot>
    <TooltipTrigger as-child>
      <button
        v-bind="$attrs"
        type="button"
        :class="{ icon: !text }"
        :aria-label="text ? undefined : entry.label"
        :aria-pressed="entry.isToggle ? actions.checked.includes(action) : undefined"
        :disabled="!actions.enabled.includes(action)"
        @click="click"
      >
        <component :is="icon" v-if="icon" />{{ text }}
      </button>
    </TooltipTrigger>
    <TooltipPortal>
      <TooltipContent class="popup tip row" :side :side-offset="6">
        {{ entry.label }}
        <kbd v-for="key in entry.keys" :key>{{ keyLabel(key) }}</kbd>
      </TooltipContent>
    </TooltipPortal>
  </TooltipRoot>
</template>
