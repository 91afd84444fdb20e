import { ACTIONS, ACTION_IDS, type ActionId } from '../../app/contract/actions';
import { useTools } from '../stores/tools';
import { useView } from '../stores/view';
import { useActions } from './use-actions';

const IS_MAC = navigator.userAgent.includes('Macintosh');
const ACTION_OF_KEY = new Map(ACTION_IDS.flatMap((id) => (ACTIONS[id].keys ?? []).map((key) => [key, id])));
const REPEATING = new Set<ActionId>([
  'sliceUp',
  'sliceDown',
  'pageUp',
  'pageDown',
  'smaller',
  'larger',
  'zoomIn',
  'zoomOut',
  'undo',
  'redo',
]);

export const keyLabel = (key: string): string => (IS_MAC ? key.replace('Ctrl+', '⌘') : key);

function acceleratorOf(event: KeyboardEvent): string {
  // On a layout without Latin letters, a key goes by its place.
  const typed = /^[^ -~]$/.test(event.key) ? event.code.replace('Key', '') : event.key;
  const key = typed.length === 1 ? typed.toUpperCase().replace('+', 'Plus') : typed.replace('Arrow', '');
  const isSymbol = /^[^a-z]$/i.test(typed);
  const isAltGraph = event.getModifierState('AltGraph');
  return [
    (IS_MAC ? event.metaKey : event.ctrlKey) && !isAltGraph && 'Ctrl',
    event.altKey && !isAltGraph && 'Alt',
    event.shiftKey && !isSymbol && 'Shift',
    key,
  ]
    .filter(Boolean)
    .join('+');
}

/** Whether the focused control has its own use for the key. */
function belongsToControl(target: Element, accelerator: string): boolean {
  if (target.closest('[role=dialog], [role=menu]')) return true;
  if (accelerator === 'Escape' || /^(F\d+|Ctrl\+[ELO])$/.test(accelerator)) return false;
  if (target.matches('select, input[type=range], input[type=radio]'))
    return /^(Up|Down|Home|End|Page)/.test(accelerator);
  if (target.matches('input[type=number]')) return !/^(Enter|(Shift\+)?[A-DF-Z])$/.test(accelerator);
  if (target.matches('input[type=text]')) return true;
  return accelerator === 'Enter' && target.matches('button, input[type=color]');
}

export function listenToKeys(): void {
  const [actions, view, tools] = [useActions(), useView(), useTools()];
  const trackShift = ({ key, shiftKey }: KeyboardEvent): void => {
    if (key === 'Shift' && tools.pointer) tools.pointer = { ...tools.pointer, inverts: shiftKey };
  };
  window.addEventListener('keydown', (event) => {
    trackShift(event);
    const accelerator = acceleratorOf(event);
    const id = ACTION_OF_KEY.get(accelerator);
    if (!id || event.defaultPrevented || belongsToControl(event.target as Element, accelerator)) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.has(id)) void actions.run(id);
  });
  window.addEventListener('keyup', (event) => {
    trackShift(event);
    if (ACTION_OF_KEY.get(acceleratorOf(event).replace(/^.*\+/, '')) === 'peek') view.isPeeking = false;
  });
  window.addEventListener('blur', () => (view.isPeeking = false));
}
