import { join } from 'node:path';
import { app, dialog, ipcMain, type BrowserWindow, type OpenDialogOptions } from 'electron';
import {
  REQUESTS,
  type Notice,
  type Reply,
  type Request,
  type RequestName,
  type Responses,
} from '../../app/contract/messages';
import { explain } from '../files/explain';
import { safeFileName } from '../files/output';
import { readSettings, writeSettings } from './settings-file';
import type { Workstation } from './workstation';

type Handlers = { [Name in RequestName]: (request: Request<Name>) => Responses[Name] | Promise<Responses[Name]> };

const OPEN_DIALOGS: Record<Request<'choosePath'>['kind'], OpenDialogOptions> = {
  folder: { title: 'Open a folder with a planning CT', properties: ['openDirectory'] },
  file: {
    title: 'Open a CT',
    properties: ['openFile'],
    filters: [{ name: 'Zip, NIfTI or DICOM', extensions: ['zip', 'nii', 'gz', 'dcm'] }],
  },
  structures: { title: 'Choose an RTSTRUCT', properties: ['openFile'] },
};

export function notify(window: BrowserWindow, notice: Notice): void {
  if (!window.isDestroyed()) window.webContents.send('notice', notice);
}

/** Answers the window's requests, and no one else's. */
export function serveRequests(
  window: BrowserWindow,
  workstation: Workstation,
  showState: (state: Request<'showState'>) => void,
): void {
  const settingsPath = join(app.getPath('userData'), 'settings.json');
  const handlers: Handlers = {
    choosePath: async ({ kind }) => (await dialog.showOpenDialog(window, OPEN_DIALOGS[kind])).filePaths.at(0),
    open: (request) => workstation.open(request),
    openSample: () => workstation.openSample(),
    readSlices: (request) => workstation.readSlices(request),
    readStructures: (request) => workstation.readStructures(request),
    autoContour: (request) => workstation.autoContour(request, (fraction, step) => notify(window, { fraction, step })),
    cancel: () => workstation.cancel(),
    async export(request) {
      const { input } = workstation.caseWith(request.caseId);
      const name =
        input.format === 'dicom' ? `RS.${safeFileName(input.identity.shared.PatientID)}.dcm` : 'labels.nii.gz';
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title: 'Export structures',
        defaultPath: name,
        properties: ['showOverwriteConfirmation', 'createDirectory'],
      });
      return canceled ? undefined : { path: filePath, warnings: await workstation.save(filePath, request) };
    },
    device: async ({ engine }) => (await workstation.contourer(engine).loaded).device,
    readSettings: () => readSettings(settingsPath),
    writeSettings: (settings) => writeSettings(settingsPath, settings),
    showState,
  };

  function serve<Name extends RequestName>(name: Name, handler: Handlers[Name]): void {
    ipcMain.handle(name, async ({ senderFrame }, request: unknown): Promise<Reply<Name>> => {
      try {
        if (senderFrame !== window.webContents.mainFrame) throw new Error('The request did not come from the window.');
        return { value: await handler(REQUESTS[name].parse(request) as Request<Name>) };
      } catch (error) {
        return { error: explain(error) };
      }
    });
  }
  for (const name of Object.keys(REQUESTS) as RequestName[]) serve(name, handlers[name]);
}
