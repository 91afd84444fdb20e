import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import { clamp } from '../../app/collections';
import { TOOL_SIZE_MM } from '../../app/contract/settings';
import type { Gesture, ToolEvent, ToolName } from '../tools/tool';
import { useSettings } from './settings';

export const useTools = defineStore('tools', () => {
  const settings = useSettings();
  const name = ref<ToolName>('select');
  const isIn3d = ref(false);
  const keepsToRange = ref(false);
  const hounsfieldRange = ref<[number, number]>([-30, 200]);
  const avoidedIds = ref<string[]>([]);
  /** The drag or pen line under way. */
  const gesture = shallowRef<Gesture>();
  const pointer = shallowRef<ToolEvent>();
  const ruler = shallowRef<{ readonly from: ToolEvent; readonly to: ToolEvent }>();

  const sizeSetting = computed(() => (name.value === 'deform' ? 'deformDiameterMm' : 'brushDiameterMm'));
  const hasSize = computed(() => name.value === 'brush' || name.value === 'deform');
  const diameterMm = computed({
    get: () => settings.current[sizeSetting.value],
    set: (mm) => settings.change({ [sizeSetting.value]: clamp(mm, TOOL_SIZE_MM.least, TOOL_SIZE_MM.most) }),
  });

  function resize(steps: number): void {
    const stepMm = diameterMm.value + steps / 2 > 20 ? 2 : 1;
    diameterMm.value += steps * stepMm;
  }

  return {
    name,
    isIn3d,
    keepsToRange,
    hounsfieldRange,
    avoidedIds,
    gesture,
    pointer,
    ruler,
    hasSize,
    diameterMm,
    resize,
  };
});
