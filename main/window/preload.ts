import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge, Notice } from '../../app/contract/messages';

const bridge: Bridge = {
  request: (name, request) => ipcRenderer.invoke(name, request),
  onNotice: (listener) => void ipcRenderer.on('notice', (_, notice: Notice) => listener(notice)),
  pathOf: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld('trigone', bridge);
