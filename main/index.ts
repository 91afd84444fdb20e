import './no-telemetry';
import { watchFile } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { BrowserWindow, app, nativeTheme } from 'electron';
import { explain } from './files/explain';
import { userFolders } from './files/user-folders';
import { resourcePath } from './resources';
import { changeSignal } from './store/layout';
import { guardClosing } from './window/closing';
import { lockDown } from './window/lock-down';
import { installMenu, updateMenu } from './window/menu';
import { NetworkService } from './window/network-service';
import { START_PAGE, registerScheme, servePages } from './window/pages';
import { notify, serveRequests } from './window/requests';
import { Workstation } from './window/workstation';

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

function start(): void {
  nativeTheme.themeSource = 'dark';
  servePages();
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
lockDown();
// Two windows on one store would save over each other's work.
if (app.requestSingleInstanceLock()) void app.whenReady().then(start);
else app.exit();
