<script setup lang="ts">
import { TooltipProvider } from 'reka-ui';
import { onMounted, watch } from 'vue';
import { listenToKeys } from './actions/keyboard';
import { useActions } from './actions/use-actions';
import { request } from './bridge';
import MessageList from './components/chrome/MessageList.vue';
import StatusBar from './components/chrome/StatusBar.vue';
import ToolOptions from './components/chrome/ToolOptions.vue';
import ToolRail from './components/chrome/ToolRail.vue';
import TopBar from './components/chrome/TopBar.vue';
import ConfirmDialog from './components/dialogs/ConfirmDialog.vue';
import ModelsDialog from './components/dialogs/ModelsDialog.vue';
import QuestionDialog from './components/dialogs/QuestionDialog.vue';
import ShortcutSheet from './components/dialogs/ShortcutSheet.vue';
import TemplateDialog from './components/dialogs/TemplateDialog.vue';
import NetworkDialog from './components/network/NetworkDialog.vue';
import OperationPanel from './components/operations/OperationPanel.vue';
import ReviewPanel from './components/review/ReviewPanel.vue';
import StructureDetails from './components/structures/StructureDetails.vue';
import StructureList from './components/structures/StructureList.vue';
import WorklistPage from './components/worklist/WorklistPage.vue';
import { useDialog } from './stores/dialog';
import { useOperation } from './stores/operation';
import { usePatient } from './stores/patient';
import { useSaving } from './stores/saving';
import { useSettings } from './stores/settings';
import { useStatus } from './stores/status';
import { useStructures } from './stores/structures';
import { useTools } from './stores/tools';
import { useWorklist } from './stores/worklist';
import ViewGrid from './viewer/ViewGrid.vue';
import { loadEngine } from './workflows/auto-contour';
import { openPaths } from './workflows/open-case';
import { noticeLateSlices } from './workflows/review';

const [patient, structures, operation, tools] = [usePatient(), useStructures(), useOperation(), useTools()];
const [status, dialog, actions, saving] = [useStatus(), useDialog(), useActions(), useSaving()];

listenToKeys();
window.trigone.onNotice((notice) => {
  if ('action' in notice) void actions.run(notice.action);
  else if ('warning' in notice) status.tell('error', notice.warning);
  else if ('hasChanged' in notice) Promise.all([useWorklist().refresh(), noticeLateSlices()]).catch(status.fail);
  else status.report(notice.fraction, notice.step);
});

watch(
  () => ({ enabled: actions.enabled, checked: actions.checked, hasUnsavedWork: saving.hasUnsavedWork }),
  async (state, before) => {
    if (JSON.stringify(state) !== JSON.stringify(before)) await request('showState', state);
  },
  { immediate: true },
);

onMounted(async () => {
  const settings = useSettings();
  await settings.load();
  watch(() => settings.current.engine + settings.current.model, loadEngine, { immediate: true });
});

async function drop({ dataTransfer }: DragEvent): Promise<void> {
  const paths = [...(dataTransfer?.files ?? [])].map((file) => window.trigone.pathOf(file)).filter(Boolean);
  if (paths.length > 0 && !status.task) await openPaths(paths);
}
</script>

<template>
  <TooltipProvider :delay-duration="350" disable-hoverable-content ignore-non-keyboard-focus>
    <div class="window" @dragover.prevent @drop.prevent="drop">
      <TopBar />
      <div v-if="patient.current" :key="patient.current.caseId" class="workspace" :inert="status.task?.holdsEditing">
        <ToolRail />
        <main>
          <ToolOptions />
          <ViewGrid />
        </main>
        <aside :class="{ held: tools.gesture }">
          <StructureList />
          <OperationPanel v-if="operation.proposal" :key="operation.proposal.title" :proposal="operation.proposal" />
          <StructureDetails v-else-if="structures.selected" :roi="structures.selected" />
          <ReviewPanel v-if="structures.rois.length > 0 && !operation.proposal" />
          <MessageList />
        </aside>
      </div>
      <WorklistPage v-else />
      <StatusBar />
    </div>
    <QuestionDialog />
    <ConfirmDialog v-if="dialog.confirmation" :asked="dialog.confirmation" />
    <ModelsDialog v-if="dialog.page === 'models'" />
    <NetworkDialog v-if="dialog.page === 'network'" />
    <ShortcutSheet v-if="dialog.page === 'shortcuts'" />
    <TemplateDialog v-if="dialog.page === 'templates'" />
  </TooltipProvider>
</template>

<style scoped>
.window,
.workspace main,
aside {
  display: flex;
  flex-direction: column;
}
.window {
  height: 100vh;
}
.workspace {
  display: flex;
  flex: 1;
  min-height: 0;
}
.workspace main {
  flex: 1;
  min-width: 0;
}
aside {
  flex: none;
  width: 22.5rem;
  background: var(--panel);
  border-left: 1px solid var(--line);
}
/* The list must not change under a pen line that is still being drawn. */
aside.held {
  pointer-events: none;
}
</style>
