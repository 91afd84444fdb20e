import { Worker } from 'node:worker_threads';
import { wrap, type Remote } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';

/** A worker thread with typed calls. A call fails, instead of hanging, when the thread dies. */
export class Thread<Tasks> {
  readonly worker: Worker;
  isAlive = true;
  private readonly tasks: Remote<Tasks>;
  private readonly running = new Map<Promise<unknown>, (error: Error) => void>();

  constructor(script: string) {
    this.worker = new Worker(new URL(script, import.meta.url));
    this.tasks = wrap(nodeEndpoint(this.worker));
    let cause = 'it exited';
    this.worker.on('error', (error) => (cause = error.message));
    this.worker.on('exit', () => {
      this.isAlive = false;
      for (const fail of this.running.values()) fail(new Error(`A background task stopped (${cause}). Try again.`));
    });
  }

  call<T>(task: (tasks: Remote<Tasks>) => Promise<T>): Promise<T> {
    let fail: (error: Error) => void = () => undefined;
    const result = new Promise<T>((resolve, reject) => {
      if (!this.isAlive) throw new Error('A background task has stopped. Try again.');
      fail = reject;
      task(this.tasks).then(resolve, reject);
    }).finally(() => this.running.delete(result));
    this.running.set(result, fail);
    return result;
  }

  collectGarbage(): void {
    this.call((tasks) => (tasks as unknown as Remote<{ collectGarbage(): void }>).collectGarbage()).catch(
      () => undefined,
    );
  }

  /** Waits for running calls first: ending a thread inside ONNX Runtime aborts the whole process. */
  async close(): Promise<void> {
    await Promise.allSettled(this.running.keys());
    await this.worker.terminate();
  }
}

/** A thread that starts when it is first needed, and again after it has died. */
export class LastingThread<Tasks> {
  private thread?: Thread<Tasks>;

  constructor(
    private readonly script: string,
    private readonly onStart?: (thread: Thread<Tasks>) => void,
  ) {}

  start(): Thread<Tasks> {
    if (this.thread?.isAlive) return this.thread;
    this.thread = new Thread(this.script);
    this.onStart?.(this.thread);
    return this.thread;
  }

  call<T>(task: (tasks: Remote<Tasks>) => Promise<T>): Promise<T> {
    return this.start().call(task);
  }

  collectGarbage(): void {
    this.thread?.collectGarbage();
  }

  async close(): Promise<void> {
    await this.thread?.close();
  }
}
