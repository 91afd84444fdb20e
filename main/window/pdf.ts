import { rmSync } from 'node:fs';
import { BrowserWindow } from 'electron';

/** Prints one of our own pages in a hidden window that runs no script, and removes the page. */
export async function pdfOf(path: string): Promise<Uint8Array> {
  const window = new BrowserWindow({ show: false, webPreferences: { sandbox: true, javascript: false } });
  try {
    await window.loadFile(path);
    return await window.webContents.printToPDF({ pageSize: 'A4', printBackground: true });
  } finally {
    window.destroy();
    rmSync(path, { force: true });
  }
}
