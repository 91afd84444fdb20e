import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

export async function freePort() {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export const isListening = (port) =>
  new Promise((resolve) => {
    const socket = connect(port, LOOPBACK, () => resolve(Boolean(socket.destroy())));
    socket.on('error', () => resolve(false));
  });

/** Whether dcmtk's storescu was told that every file is stored. */
export const storescu = (port, files, ...options) =>
  new Promise((resolve) => {
    const args = ['-aet', 'SCANNER', '-aec', 'TRIGONE', ...options, LOOPBACK, String(port), ...files];
    execFile('storescu', args, { env: { ...process.env, TCP_NODELAY: '1' } }, (error) => resolve(!error));
  });
