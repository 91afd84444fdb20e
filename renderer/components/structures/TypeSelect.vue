<script setup lang="ts">
import { ROI_TYPES } from '../../../app/editing/roi';

const type = defineModel<string>({ required: true });
</script>

<template>
  <select v-model="type" aria-label="Type">
    <option v-for="choice in new Set([...ROI_TYPES, type])" :key="choice" :value="choice">
      {{ choice || 'No type' }}
    </option>
  </select>
</template>
