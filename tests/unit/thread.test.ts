import { expect, it } from 'vitest';
import { LastingThread } from '../../main/worker/thread';

it('a worker that dies fails its call with a message, and the next call gets a new one', async () => {
  const thread = new LastingThread('../../out/main/store-worker.js');
  const dying = thread.call(() => new Promise(() => {}));
  await thread.start().worker.terminate();
  await expect(dying).rejects.toThrow('A background task stopped');
  expect(await thread.call((tasks) => tasks.readWorklist('no such store'))).toEqual([]);
  await thread.close();
});
