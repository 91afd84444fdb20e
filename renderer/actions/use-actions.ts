import { defineStore } from 'pinia';
import { computed } from 'vue';
import { ACTION_IDS, type ActionId } from '../../app/contract/actions';
import { useDialog } from '../stores/dialog';
import { useStatus } from '../stores/status';
import { useTools } from '../stores/tools';
import { createHandlers } from './handlers';

export const useActions = defineStore('actions', () => {
  const [dialog, status, tools] = [useDialog(), useStatus(), useTools()];
  const handlers = createHandlers();
  const enabled = computed(() => ACTION_IDS.filter((id) => handlers[id].isEnabled()));
  const checked = computed(() => ACTION_IDS.filter((id) => handlers[id].isOn?.()));

  async function run(id: ActionId): Promise<void> {
    const handler = handlers[id];
    if (dialog.isOpen || status.task?.holdsEditing || !handler.isEnabled()) return;
    if (tools.gesture && !handler.duringGesture) {
      status.remark('Finish with Enter, or cancel with Escape, first.');
      return;
    }
    try {
      await handler.run();
    } catch (error) {
      status.fail(error);
    }
  }

  return { enabled, checked, run };
});
