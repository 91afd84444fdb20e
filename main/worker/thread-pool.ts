import type { Pool, Tasks } from '../../app/engines/pool';
import type { ForestTasks } from './forest-worker';
import { Thread } from './thread';

/** Gives each task, in the order asked, to the next thread that is free. */
export class ThreadPool<T extends Tasks> implements Pool<T> {
  private readonly threads = new Set<Thread<Tasks>>();
  private readonly idle: Thread<Tasks>[];
  private readonly waiting: ((thread: Thread<Tasks>) => void)[] = [];

  constructor(
    private readonly script: string,
    readonly size: number,
  ) {
    this.idle = Array.from({ length: size }, () => this.start());
  }

  private start(): Thread<Tasks> {
    const thread = new Thread<Tasks>(this.script);
    this.threads.add(thread);
    return thread;
  }

  async run<Name extends keyof T & string>(name: Name, ...args: Parameters<T[Name]>): Promise<ReturnType<T[Name]>> {
    let thread = this.idle.pop() ?? (await new Promise<Thread<Tasks>>((resolve) => this.waiting.push(resolve)));
    if (!thread.isAlive) thread = this.start();
    try {
      return (await thread.call((tasks) => tasks[name](...args))) as ReturnType<T[Name]>;
    } finally {
      const next = this.waiting.shift();
      if (next) next(thread);
      else this.idle.push(thread);
    }
  }

  /** Drops the tasks that have not started. */
  async close(): Promise<void> {
    this.waiting.length = 0;
    await Promise.all([...this.threads].map((thread) => thread.close()));
  }
}

export const forestPool = (size: number): ThreadPool<ForestTasks> => new ThreadPool('./forest-worker.js', size);
