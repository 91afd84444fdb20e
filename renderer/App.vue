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
import WelcomePage from './components/chrome/WelcomePage.vue';
import QuestionDialog from './components/dialogs/QuestionDialog.vue';
import ShortcutSheet from './components/dialogs/ShortcutSheet.vue';
import TemplateDialog from './components/dialogs/TemplateDialog.vue';
import OperationPanel from './components/operations/OperationPanel.vue';
import StructureDetails from './components/structures/StructureDetails.vue';
import StructureList from './components/structures/StructureList.vue';
import { useDialog } from './stores/dialog';
import { useOperation } from './stores/operation';
import { usePatient } from './stores/patient';
import { useSettings } from './stores/settings';
import { useStatus } from './stores/status';
import { useStructures } from './stores/structures';
import { useTools } from './stores/tools';
import ViewGrid from './viewer/ViewGrid.vue';
import { loadEngine } from './workflows/auto-contour';
import { openPaths } from './workflows/open-case';

const [patient, structures, operation, tools] = [usePatient(), useStructures(), useOperation(), useTools()];
const [status, dialog, actions] = [useStatus(), useDialog(), useActions()];

listenToKeys();
window.trigone.onNotice((notice) => {
  if ('action' in notice) void actions.run(notice.action);
  else status.report(notice.fraction, notice.step);
});

watch(
  () => ({ enabled: actions.enabled, checked: actions.checked, hasUnexportedWork: structures.hasUnexportedWork }),
  async (state, before) => {
    if (JSON.stringify(state) !== JSON.stringify(before)) await request('showState', state);
  },
  { immediate: true },
);

onMounted(async () => {
  const settings = useSettings();
  await settings.load();
  watch(() => settings.current.engine, loadEngine, { immediate: true });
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
      <div v-if="patient.current" :key="patient.current.caseId" class="workspace">
        <ToolRail />
        <main>
          <ToolOptions />
          <ViewGrid />
        </main>
        <aside :class="{ held: tools.gesture }">
          <StructureList />
          <OperationPanel v-if="operation.proposal" :key="operation.proposal.title" :proposal="operation.proposal" />
          <StructureDetails v-else-if="structures.selected" :roi="structures.selected" />
          <MessageList />
        </aside>
      </div>
      <WelcomePage v-else />
      <StatusBar />
    </div>
    <QuestionDialog />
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
