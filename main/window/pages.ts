import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { protocol } from 'electron';

export const START_PAGE = 'app://trigone/index.html';

const FOLDER = fileURLToPath(new URL('../renderer', import.meta.url));
const TYPES: Partial<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
};

/** Call before the app is ready. A page of this scheme, unlike one of file:, cannot read the user's files. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

/** Serves the built window and nothing else. A URL's path comes with its dot segments resolved, and is not decoded. */
export function servePages(): void {
  protocol.handle('app', async ({ url }) => {
    const { pathname } = new URL(url);
    const type = TYPES[extname(pathname)];
    if (!type) return new Response(null, { status: 404 });
    return new Response(await readFile(join(FOLDER, pathname)), { headers: { 'content-type': type } });
  });
}
