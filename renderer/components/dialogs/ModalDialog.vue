<script setup lang="ts">
import { DialogContent, DialogOverlay, DialogPortal, DialogRoot, DialogTitle } from 'reka-ui';

defineProps<{ title: string }>();
defineEmits<{ close: [] }>();
</script>

<template>
  <DialogRoot open @update:open="$emit('close')">
    <DialogPortal>
      <DialogOverlay class="veil" />
      <DialogContent
        class="popup dialog column"
        :aria-describedby="undefined"
        @escape-key-down.prevent="$emit('close')"
      >
        <DialogTitle as="h3">{{ title }}</DialogTitle>
        <slot />
      </DialogContent>
    </DialogPortal>
  </DialogRoot>
</template>
