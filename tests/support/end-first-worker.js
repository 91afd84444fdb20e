// Preloaded into the command line: the first thread to report progress ends instead.
import { exit } from 'node:process';
import { getEnvironmentData, isMainThread, parentPort, setEnvironmentData } from 'node:worker_threads';

if (isMainThread) setEnvironmentData('reports', new Int32Array(new SharedArrayBuffer(4)));
else {
  const post = parentPort.postMessage.bind(parentPort);
  parentPort.postMessage = (message, ...rest) =>
    message.progress && Atomics.add(getEnvironmentData('reports'), 0, 1) === 0 ? exit(1) : post(message, ...rest);
}
