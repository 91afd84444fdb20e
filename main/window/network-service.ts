import type { Request, Responses } from '../../app/contract/messages';
import type { Destination, FailedSend } from '../../app/contract/network';
import type { Settings } from '../../app/contract/settings';
import { explain } from '../files/explain';
import type { UserFolders } from '../files/user-folders';
import { engineChoiceOf } from '../models/library';
import type { NodeTasks } from '../worker/node-worker';
import type { StoreTasks } from '../worker/store-worker';
import { LastingThread } from '../worker/thread';

const LOG_LINES = 50;
const RETRY = { everyMs: 60_000, mostAttempts: 5 };

/** The window's DICOM node, and its sends. */
export class NetworkService {
  private log: string[] = [];
  private aeTitle = '';
  private applied = '';
  private turn: Promise<unknown> = Promise.resolve();
  private readonly retries = setInterval(
    () =>
      void this.retry(({ attempts }) => attempts < RETRY.mostAttempts).catch((error: unknown) =>
        this.note(explain(error)),
      ),
    RETRY.everyMs,
  );
  private readonly node = new LastingThread<NodeTasks>('./node-worker.js', ({ worker }) => {
    worker.on('message', ({ line }: { line?: string }) => line !== undefined && this.note(line));
    worker.on('error', (error) => {
      this.applied = '';
      this.warn(`The DICOM node stopped (${error.message}). Apply its settings again to restart it.`);
    });
  });

  constructor(
    private readonly folders: UserFolders,
    private readonly storage: LastingThread<StoreTasks>,
    private readonly onChange: () => void,
    private readonly warn: (text: string) => void,
  ) {}

  private note(line: string): void {
    this.log = [`${new Date().toLocaleTimeString('sv')} ${line}`, ...this.log].slice(0, LOG_LINES);
    this.onChange();
  }

  /** One at a time, so that a retry and a new send never carry the same file twice. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work).finally(this.onChange);
    this.turn = result.catch(() => undefined);
    return result;
  }

  /** Restarts the node where its settings or its model have changed. */
  configure({ network, engine, model }: Settings): void {
    this.aeTitle = network.aeTitle;
    const isOn = network.listens || network.watchedFolder !== '';
    const wanted = isOn ? JSON.stringify([{ ...network, destinations: [] }, engine, model]) : '';
    if (wanted === this.applied) return;
    this.applied = wanted;
    this.inTurn(async () => {
      await this.node.call((tasks) => tasks.stop());
      const { store, models } = this.folders;
      if (isOn)
        await this.node.call((tasks) =>
          tasks.start({ store, network, engine: engineChoiceOf(models, { engine, model }) }),
        );
      else this.note('The node is off.');
    }).catch((error: unknown) => {
      this.note(explain(error));
      this.warn(`The DICOM node is not running. ${explain(error)}`);
    });
  }

  async state(): Promise<Responses['networkState']> {
    return { log: this.log, sends: await this.storage.call((tasks) => tasks.waitingSends(this.folders.store)) };
  }

  echo({ aeTitle, destination }: Request<'echo'>): Promise<void> {
    return this.node.call((tasks) => tasks.echo(aeTitle, destination));
  }

  private attempt(send: FailedSend): Promise<string | undefined> {
    return this.storage.call<string | undefined>((tasks) => tasks.attemptSend(this.folders.store, this.aeTitle, send));
  }

  /** Gives why it failed, or nothing where it arrived. */
  send(caseId: string, destination: Destination, by: string, file: Uint8Array): Promise<string | undefined> {
    return this.inTurn(async () =>
      this.attempt(
        await this.storage.call((tasks) => tasks.queueSend(this.folders.store, caseId, destination, by, file)),
      ),
    );
  }

  retry(wanted: (send: FailedSend) => boolean): Promise<void> {
    return this.inTurn(async () => {
      for (const send of (await this.state()).sends.filter(wanted)) await this.attempt(send);
    });
  }

  drop(send: Request<'dropSend'>): Promise<void> {
    return this.inTurn(() => this.storage.call((tasks) => tasks.dropSend(this.folders.store, send)));
  }

  async close(): Promise<void> {
    clearInterval(this.retries);
    await this.turn;
    if (this.applied) await this.node.call((tasks) => tasks.stop());
    await this.node.close();
  }
}
