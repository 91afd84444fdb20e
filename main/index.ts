import { watchFile } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { BrowserWindow, app, dialog, nativeTheme, session } from 'electron';
import { explain } from './files/explain';
import { userFolders } from './files/user-folders';
import { resourcePath } from './resources';
import { changeSignal } from './store/layout';
import { installMenu, updateMenu } from './window/menu';
import { NetworkService } from './window/network-service';
import { START_PAGE, registerScheme, servePages } from './window/pages';
import { notify, serveRequests } from './window/requests';
import { Workstation } from './window/workstation';

const SAVE_PATIENCE_MS = 3000;
const STORE_POLL_MS = 400;

const built = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1600,
    height: 960,
    minWidth: 1100,
    minHeight: 640,
    icon: resourcePath('icons/icon.png'),
    backgroundColor: '#0d1014',
    webPreferences: { preload: built('preload/preload.cjs'), sandbox: true, contextIsolation: true, spellcheck: false },
  });
  const devServer = app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL;
  void window.loadURL(devServer ?? START_PAGE);
  return window;
}

function mayDiscardWork(window: BrowserWindow): boolean {
  const choice = dialog.showMessageBoxSync(window, {
    type: 'warning',
    message: 'Close without saving?',
    detail: 'Your latest changes could not be saved, and will be lost.',
    buttons: ['Keep working', 'Close and lose changes'],
    cancelId: 0,
  });
  return choice === 1;
}

/** Holds the window open until the last edit is on disk. Gives the way to say whether one is not. */
function guardClosing(window: BrowserWindow): (hasUnsavedWork: boolean) => void {
  let isUnsaved = false;
  let waiting: NodeJS.Timeout | undefined;
  window.on('close', (event) => {
    if (!isUnsaved) return;
    event.preventDefault();
    waiting ??= setTimeout(() => {
      waiting = undefined;
      if (mayDiscardWork(window)) window.destroy();
    }, SAVE_PATIENCE_MS);
  });
  return (hasUnsavedWork) => {
    isUnsaved = hasUnsavedWork;
    if (isUnsaved || !waiting) return;
    clearTimeout(waiting);
    window.close();
  };
}

function start(): void {
  nativeTheme.themeSource = 'dark';
  servePages();
  session.defaultSession.setPermissionRequestHandler((_, __, allow) => allow(false));
  session.defaultSession.setPermissionCheckHandler(() => false);
  const workstation = new Workstation(userFolders(app.getPath('userData')));
  const { folders, storage, files } = workstation;
  const window = createWindow();
  const [changed, warn] = [
    (): void => notify(window, { hasChanged: true }),
    (warning: string): void => notify(window, { warning }),
  ];
  const network = new NetworkService(folders, storage, changed, warn);
  const setUnsaved = guardClosing(window);
  installMenu((action) => notify(window, { action }));
  serveRequests(window, workstation, network, ({ enabled, checked, hasUnsavedWork }) => {
    updateMenu(enabled, checked);
    setUnsaved(hasUnsavedWork);
  });
  watchFile(changeSignal(folders.store), { interval: STORE_POLL_MS, persistent: false }, changed);
  storage.call((tasks) => tasks.sweep(folders.store)).catch((error: unknown) => warn(explain(error)));
  window.webContents.once('did-finish-load', () => files.start());
  window.webContents.on('render-process-gone', () => {
    window.webContents.once('did-finish-load', () =>
      warn('The window stopped, and has started again. Your saved work is on the worklist.'),
    );
    // Reloading within this event ends the whole app.
    setImmediate(() => window.reload());
  });
  app.on('second-instance', () => window.show());
  window.on('closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void network
      .close()
      .finally(() => workstation.close())
      .finally(() => app.exit());
  });
}

// Without a GPU, as on a remote desktop, the 3D view needs software WebGL. The window shows only our own pages.
app.commandLine.appendSwitch('enable-unsafe-swiftshader');
registerScheme();
app.on('web-contents-created', (_, contents) => {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.on('will-navigate', (event) => event.preventDefault());
});
// Two windows on one store would save over each other's work.
if (app.requestSingleInstanceLock()) void app.whenReady().then(start);
else app.exit();
