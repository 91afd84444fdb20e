import { userInfo } from 'node:os';
import { dialog, ipcMain, type BrowserWindow, type OpenDialogOptions } from 'electron';
import {
  REQUESTS,
  type Notice,
  type Reply,
  type Request,
  type RequestName,
  type Responses,
} from '../../app/contract/messages';
import { InputError } from '../../app/errors';
import { explain } from '../files/explain';
import { safeFileName, writeFiles } from '../files/output';
import { readSettings, writeSettings } from '../files/settings-file';
import { listModels, removeModel } from '../models/library';
import type { NetworkService } from './network-service';
import { pdfOf } from './pdf';
import type { Workstation } from './workstation';

type Handlers = { [Name in RequestName]: (request: Request<Name>) => Responses[Name] | Promise<Responses[Name]> };

const OPEN_DIALOGS: Record<Request<'choosePath'>['kind'], OpenDialogOptions> = {
  folder: { title: 'Open a folder with a planning CT', properties: ['openDirectory'] },
  file: { title: 'Open a CT: a zip, a NIfTI or DICOM file, or a DICOMDIR', properties: ['openFile'] },
  structures: { title: 'Choose an RTSTRUCT', properties: ['openFile'] },
  model: { title: 'Choose a model folder', properties: ['openDirectory'] },
  archive: { title: 'Choose an empty folder for the archive', properties: ['openDirectory', 'createDirectory'] },
  watched: { title: 'Choose the folder to watch', properties: ['openDirectory'] },
};

export function notify(window: BrowserWindow, notice: Notice): void {
  if (!window.isDestroyed()) window.webContents.send('notice', notice);
}

/** Answers the window's requests, and no one else's. */
export function serveRequests(
  window: BrowserWindow,
  workstation: Workstation,
  network: NetworkService,
  showState: (state: Request<'showState'>) => void,
): void {
  const { files, storage, folders } = workstation;
  const { store, models } = folders;

  async function askWhereToSave(
    title: string,
    caseId: number,
    nameFor: (patientId?: string) => string,
  ): Promise<string | undefined> {
    const { input } = workstation.caseWith(caseId);
    const defaultPath = nameFor(input.format === 'dicom' ? safeFileName(input.identity.shared.PatientID) : undefined);
    const properties = ['showOverwriteConfirmation' as const, 'createDirectory' as const];
    const { canceled, filePath } = await dialog.showSaveDialog(window, { title, defaultPath, properties });
    return canceled ? undefined : filePath;
  }

  const handlers: Handlers = {
    choosePath: async ({ kind }) => (await dialog.showOpenDialog(window, OPEN_DIALOGS[kind])).filePaths.at(0),
    open: (request) => workstation.open(request),
    openSample: async () => workstation.adopt(await files.call((tasks) => tasks.openSample(store))),
    openStored: async ({ id }) => workstation.adopt(await files.call((tasks) => tasks.openStored(store, id))),
    closeCase: () => workstation.closeCase(),
    readSlices: (request) => workstation.readSlices(request),
    readStructures: (request) => workstation.readStructures(request),
    autoContour: (request) => workstation.autoContour(request, (fraction, step) => notify(window, { fraction, step })),
    cancel: () => workstation.cancel(),
    save: (request) => workstation.save(request),
    isLate: ({ caseId }) => workstation.isLate(caseId),

    async export({ caseId, structures, keyholes }) {
      const path = await askWhereToSave('Export structures', caseId, (id) =>
        id === undefined ? 'labels.nii.gz' : `RS.${id}.dcm`,
      );
      if (path === undefined) return undefined;
      const to = workstation.destination(caseId);
      return {
        path,
        warnings: await files.call((tasks) => tasks.saveStructures(path, structures, to, { keyholes, masksToo: true })),
      };
    },
    async send({ caseId, structures, keyholes, destination, by }) {
      const [series, { id }] = [workstation.destination(caseId), workstation.caseWith(caseId)];
      if (series.format !== 'dicom')
        throw new InputError('A NIfTI scan has no DICOM identity to send under. Export it instead.');
      const { bytes, warnings } = await files.call((tasks) => tasks.writeRtstruct(structures, series, { keyholes }));
      return { warnings, failure: await network.send(id, destination, by, bytes) };
    },
    async report({ caseId }) {
      const path = await askWhereToSave('Save the report', caseId, (id) => `Report.${id ?? 'NIfTI'}.pdf`);
      const opened = workstation.caseWith(caseId);
      if (path !== undefined)
        writeFiles([[path, await pdfOf(await files.call((tasks) => tasks.reportOf(store, opened)))]]);
      return path;
    },

    worklist: () => storage.call((tasks) => tasks.readWorklist(store)),
    deleteCase: ({ id }) => storage.call((tasks) => tasks.deleteCase(store, id)),
    exportApproved: ({ path }) => files.call((tasks) => tasks.exportApproved(store, path)),

    device: (request) => workstation.device(request),
    models: () => listModels(models),
    importModel: ({ path }) => files.call((tasks) => tasks.importModel(models, path)),
    removeModel: ({ id }) => removeModel(models, id),

    networkState: () => network.state(),
    echo: (request) => network.echo(request),
    retrySend: ({ caseId, key }) => network.retry((send) => send.caseId === caseId && send.key === key),
    dropSend: (request) => network.drop(request),

    readSettings() {
      const read = readSettings(folders.settings);
      network.configure(read.settings);
      return { ...read, login: userInfo().username };
    },
    writeSettings(settings) {
      network.configure(settings);
      writeSettings(folders.settings, settings);
    },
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
