<script setup lang="ts">
import { useView } from '../stores/view';
import type { ViewName } from './planes';
import SliceStrip from './SliceStrip.vue';
import SliceView from './SliceView.vue';
import SurfaceView from './SurfaceView.vue';

const view = useView();
const isShown = (name: ViewName): boolean => (view.maximised ?? name) === name;
</script>

<template>
  <div class="views">
    <div v-show="isShown('axial')" class="main">
      <SliceView plane="axial" />
      <SliceStrip />
    </div>
    <div v-show="view.maximised !== 'axial'" class="others">
      <SliceView v-show="isShown('sagittal')" plane="sagittal" />
      <SliceView v-show="isShown('coronal')" plane="coronal" />
      <SurfaceView v-show="isShown('surface')" />
    </div>
  </div>
</template>

<style scoped>
.views,
.main,
.others {
  display: flex;
  gap: 2px;
  min-width: 0;
  min-height: 0;
}
.views {
  flex: 1;
  background: var(--line);
}
.main {
  flex: 2.5;
}
.others {
  flex: 1;
  flex-direction: column;
}
.main > :first-child,
.others > * {
  flex: 1;
}
</style>
