import { app } from 'electron';

/** Call before the app is ready. docs/development.md goes through Electron's security checklist. */
export function lockDown(): void {
  // Chromium has no business on the network. The DICOM node uses Node's own sockets.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND, EXCLUDE localhost');
  app.on('session-created', (session) => {
    session.setPermissionRequestHandler((_, __, allow) => allow(false));
    session.setPermissionCheckHandler(() => false);
    // Even with spell checking off, a session fetches a dictionary from Google for each of its languages.
    session.setSpellCheckerLanguages([]);
  });
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-navigate', (event) => event.preventDefault());
  });
}
