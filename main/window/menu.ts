import { Menu, type MenuItemConstructorOptions } from 'electron';
import { ACTIONS, ACTION_IDS, MENUS, type ActionId } from '../../app/contract/actions';

const SEPARATOR: MenuItemConstructorOptions = { type: 'separator' };
const ROLES: Partial<Record<string, MenuItemConstructorOptions[]>> = {
  File: [SEPARATOR, { role: 'quit' }],
  Edit: [SEPARATOR, { role: 'cut' }, { role: 'copy' }, { role: 'paste' }],
  View: [SEPARATOR, { role: 'togglefullscreen' }],
};

export function installMenu(onAction: (action: ActionId) => void): void {
  const itemsFor = (id: ActionId): MenuItemConstructorOptions[] => {
    const { label, keys, startsGroup, isToggle } = ACTIONS[id];
    const item: MenuItemConstructorOptions = {
      id,
      label,
      type: isToggle ? 'checkbox' : 'normal',
      accelerator: keys?.[0].replace('Ctrl', 'CmdOrCtrl'),
      // The window handles keys itself, because only it knows whether the user is typing.
      registerAccelerator: false,
      click: () => onAction(id),
    };
    return startsGroup ? [SEPARATOR, item] : [item];
  };
  const menus = MENUS.map((label) => ({
    label,
    submenu: [...ACTION_IDS.filter((id) => ACTIONS[id].menu === label).flatMap(itemsFor), ...(ROLES[label] ?? [])],
  }));
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(process.platform === 'darwin' ? [{ role: 'appMenu' }, ...menus] : menus),
  );
}

export function updateMenu(enabled: readonly ActionId[], checked: readonly ActionId[]): void {
  for (const id of ACTION_IDS) {
    const item = Menu.getApplicationMenu()?.getMenuItemById(id);
    if (item) Object.assign(item, { enabled: enabled.includes(id), checked: checked.includes(id) });
  }
}
