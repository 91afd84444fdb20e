<script setup lang="ts">
import { Cpu, Download, FolderOpen, Keyboard, List, Settings, Share, Sparkles } from '@lucide/vue';
import { computed } from 'vue';
import { ENGINES } from '../../../app/engines/engine';
import { ORGANS } from '../../../app/structures/organs';
import { fileName, formatDate, formatPersonName } from '../../format';
import { usePatient } from '../../stores/patient';
import { useSaving } from '../../stores/saving';
import { useStructures } from '../../stores/structures';
import { useWorklist } from '../../stores/worklist';
import ActionButton from '../ActionButton.vue';
import ActionMenu from '../ActionMenu.vue';
import TrigoneMark from './TrigoneMark.vue';

const [patient, structures, saving, worklist] = [usePatient(), useStructures(), useSaving(), useWorklist()];

const banner = computed(() => {
  if (!patient.current) return undefined;
  const { identity, name, scan } = patient.current;
  const slices = `${scan.grid.z.length} slices`;
  if (!identity) return { name: fileName(name), id: 'No patient ID', facts: `${slices} · ${name}` };
  const { PatientName, PatientID, PatientSex, PatientBirthDate, StudyDate } = identity.shared;
  const facts = [
    PatientSex,
    PatientBirthDate && `born ${formatDate(PatientBirthDate)}`,
    `CT ${formatDate(StudyDate)}`.trim(),
    identity.description,
    identity.patientPosition,
    slices,
  ];
  return {
    name: formatPersonName(PatientName) || 'No name',
    id: PatientID ? `ID ${PatientID}` : 'No patient ID',
    facts: facts.filter(Boolean).join(' · '),
  };
});
</script>

<template>
  <header class="row">
    <TrigoneMark class="mark" />
    <div v-if="banner" class="grow" aria-label="Patient">
      <div class="row">
        <strong class="name clipped">{{ banner.name }}</strong>
        <span class="clipped">{{ banner.id }}</span>
      </div>
      <div class="facts muted clipped">{{ banner.facts }}</div>
    </div>
    <strong v-else class="name grow">Trigone</strong>
    <span v-if="banner && worklist.network.sends.length > 0" class="danger">A send is waiting</span>
    <span v-if="banner" class="saved" :class="saving.problem ? 'danger' : 'muted'" aria-label="Saving">
      {{ saving.problem ? 'Not saved' : saving.hasUnsavedWork ? 'Saving' : 'Saved' }}
      <template v-if="structures.hasUnexportedWork"><br />Not exported</template>
    </span>
    <ActionButton v-if="banner" action="worklist" :icon="List" />
    <ActionMenu v-else text="Settings" :icon="Settings" :items="['models', 'network', 'exportApproved']" />
    <ActionButton action="shortcuts" :icon="Keyboard" />
    <ActionMenu
      text="Open"
      :icon="FolderOpen"
      :items="['openFolder', 'openFile', 'openSample', 'importToEdit', 'importReference', 'removeReference']"
    />
    <template v-if="banner">
      <ActionMenu text="Engine" :icon="Cpu" :items="[...ENGINES, ...ORGANS, 'models']" />
      <ActionButton
        action="autoContour"
        :icon="Sparkles"
        text="Auto-contour"
        :class="{ primary: structures.rois.length === 0 }"
      />
      <ActionButton action="export" :icon="Download" text="Export" :class="{ primary: structures.rois.length > 0 }" />
      <ActionMenu text="More" :icon="Share" :items="['send', 'report', 'network']" />
    </template>
  </header>
</template>

<style scoped>
header {
  flex: none;
  height: 3.7rem;
  padding: 0 0.75rem;
  background: var(--panel);
  border-bottom: 1px solid var(--line);
}
.mark {
  width: 2rem;
  height: 2rem;
  margin-right: 0.75rem;
}
.name {
  font-size: 1.15rem;
}
.saved {
  font-size: 0.9rem;
  line-height: 1.2;
  text-align: right;
  white-space: nowrap;
}
.facts {
  font-size: 0.9rem;
}
</style>
