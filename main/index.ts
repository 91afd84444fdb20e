import { fileURLToPath } from 'node:url';
import { BrowserWindow, app, dialog, nativeTheme, session } from 'electron';
import { installMenu, updateMenu } from './window/menu';
import { notify, serveRequests } from './window/requests';
import { Workstation } from './window/workstation';

const built = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1600,
    height: 960,
    minWidth: 1100,
    minHeight: 640,
    backgroundColor: '#0d1014',
    webPreferences: { preload: built('preload/preload.cjs'), sandbox: true, contextIsolation: true, spellcheck: false },
  });
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  const devServer = app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL;
  void (devServer ? window.loadURL(devServer) : window.loadFile(built('renderer/index.html')));
  return window;
}

function mayDiscardWork(window: BrowserWindow): boolean {
  const choice = dialog.showMessageBoxSync(window, {
    type: 'warning',
    message: 'Close without exporting?',
    detail: 'Your changes to the structures have not been exported, and will be lost.',
    buttons: ['Keep working', 'Close and lose changes'],
    cancelId: 0,
  });
  return choice === 1;
}

function start(): void {
  nativeTheme.themeSource = 'dark';
  session.defaultSession.setPermissionRequestHandler((_, __, allow) => allow(false));
  const workstation = new Workstation();
  const window = createWindow();
  let hasUnexportedWork = false;
  installMenu((action) => notify(window, { action }));
  serveRequests(window, workstation, (state) => {
    ({ hasUnexportedWork } = state);
    updateMenu(state.enabled, state.checked);
  });
  window.on('close', (event) => {
    if (hasUnexportedWork && !mayDiscardWork(window)) event.preventDefault();
  });
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void workstation.close().finally(() => app.exit());
  });
}

// Without a GPU, as on a remote desktop, the 3D view needs software WebGL. The window shows only our own pages.
app.commandLine.appendSwitch('enable-unsafe-swiftshader');
void app.whenReady().then(start);
