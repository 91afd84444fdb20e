import { statSync } from 'node:fs';
import { NO_WORK, packWork } from '../../app/cases/work';
import { plural } from '../../app/collections';
import type { Network } from '../../app/contract/network';
import { catalogue, chooseSeries } from '../../app/dicom/catalogue';
import { automaticRois } from '../../app/editing/merge-auto';
import type { Rois } from '../../app/editing/roi';
import { InputError } from '../../app/errors';
import { runChecks, type Finding } from '../../app/review/checks';
import { explain } from '../files/explain';
import { listInputFiles } from '../files/input-files';
import { sexOf } from '../files/input-kinds';
import { readSeries } from '../files/open-input';
import type { EngineChoice } from '../models/load-engine';
import { eventOf } from '../store/audit';
import {
  caseOf,
  clearLate,
  hasCase,
  imageUidsOf,
  markLate,
  readEntry,
  saveCase,
  writeRevision,
  type Case,
} from '../store/cases';
import { collectGarbage } from '../worker/collect-garbage';
import { Contourer } from '../worker/contourer';
import { INTERRUPTED, Inbox } from './inbox';
import { listen } from './receiver';
import { watchFolder } from './watcher';

export interface NodeSetup {
  readonly store: string;
  readonly network: Network;
  readonly engine: EngineChoice;
}

interface Outcome {
  readonly rois: Rois;
  readonly remarks: readonly string[];
  readonly findings?: readonly Finding[];
}

/** Receives CT, contours each series once it is complete, and puts it on the worklist. It sends nothing onward. */
export class DicomNode {
  private readonly inbox: Inbox;
  private readonly stops: (() => unknown)[] = [];
  private queue = Promise.resolve();
  private contourer?: Contourer;
  private isClosed = false;

  /** No line that it reports names a patient. */
  constructor(
    private readonly setup: NodeSetup,
    private readonly report: (line: string) => void,
  ) {
    const fail = (error: unknown): void => report(explain(error));
    const enqueue = (id: string): void =>
      void (this.queue = this.queue
        .then(() => this.settle(id))
        .catch(fail)
        .then(() => this.release()));
    this.inbox = new Inbox(setup.store, 1000 * setup.network.quietSeconds, enqueue, fail);
  }

  async start(): Promise<void> {
    const { store, network } = this.setup;
    const { listens, watchedFolder, quietSeconds, aeTitle, address, port, callers } = network;
    if (listens && callers.length === 0) throw new InputError('No caller is listed, so none could send. List one.');
    if (watchedFolder && !statSync(watchedFolder).isDirectory())
      throw new InputError(`${watchedFolder}: it is not a folder. Choose one.`);
    if (listens) {
      this.stops.push(await listen(network, this.inbox, this.report));
      this.report(`Listening as ${aeTitle} on ${address}:${port}.`);
    }
    if (watchedFolder) {
      this.stops.push(watchFolder(store, watchedFolder, 1000 * quietSeconds, this.inbox, this.report));
      this.report('Watching the folder.');
    }
  }

  private async read(id: string): Promise<Case> {
    const { store } = this.setup;
    if (this.inbox.isInterrupted(id)) throw new InputError(INTERRUPTED);
    const input = await readSeries(chooseSeries('The series', catalogue(listInputFiles(this.inbox.slicesOf(id)))));
    const gap = runChecks({ rois: [], grid: input.scan.grid, metal: [] }, ['gaps']).at(0);
    if (gap) throw new InputError(gap.text);
    const received = new Set(input.identity.images.map(({ sopInstanceUid }) => sopInstanceUid));
    if (hasCase(store, id) && ![...imageUidsOf(store, id)].every((uid) => received.has(uid)))
      throw new InputError('Only part of the series was received. Send all of it.');
    return caseOf('The received series', input);
  }

  /** A series that cannot be contoured still goes on the worklist, with the reason. */
  private async contour({ name, input, metal }: Case): Promise<Outcome> {
    this.contourer ??= new Contourer(this.setup.engine);
    try {
      const result = await this.contourer.contour({ name, scan: input.scan, sex: sexOf(input), metal });
      return { rois: automaticRois(result), remarks: result.notices, findings: result.findings };
    } catch (error) {
      return { rois: [], remarks: [explain(error)] };
    }
  }

  private async settle(id: string): Promise<void> {
    const { inbox, setup } = this;
    const [{ store }, changes, label] = [setup, inbox.changeCount(id), `Series ${id.slice(0, 8)}`];
    // A slice that arrives meanwhile starts another quiet period, which brings the series here again.
    const isOutdated = (): boolean =>
      this.isClosed || inbox.changeCount(id) !== changes || inbox.slicesOf(id).length === 0;
    if (isOutdated()) return;
    try {
      const received = await this.read(id);
      const isKnown = hasCase(store, id) && readEntry(store, id).revision === received.revision;
      const {
        rois,
        remarks,
        findings = [],
      }: Outcome = isKnown ? { rois: [], remarks: [] } : await this.contour(received);
      if (isOutdated()) return;
      const [packed, slices] = [packWork({ ...NO_WORK, rois }), plural(received.input.scan.grid.z.length, 'slice')];
      const told = [...remarks, ...findings.map(({ text }) => text)];
      const events = [`Received ${slices}`, ...told].map((what) => eventOf('Trigone', what));
      const remark = [
        ...remarks,
        ...(findings.length > 0 ? [`The checks have ${plural(findings.length, 'finding')}.`] : []),
      ].join(' ');
      if (!hasCase(store, id)) saveCase(store, received, { ...packed, events }, remark);
      else if (readEntry(store, id).revision === received.revision) clearLate(store, id);
      else {
        writeRevision(store, received, packed);
        markLate(store, id, received.revision);
      }
      inbox.describe(id, 'unreviewed', 'Open the case to take them in.');
      this.report([`${label}: ${slices}, on the worklist.`, ...told].join(' '));
    } catch (error) {
      if (isOutdated()) return;
      const cause = explain(error).replace(/^\S*\.dcm: /, 'A slice: ');
      this.report(`${label} is not complete. ${cause}`);
      inbox.describe(id, 'incomplete', cause);
    }
  }

  private release(): void {
    collectGarbage();
    this.contourer?.collectGarbage();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const stop of this.stops) await stop();
    this.inbox.close();
    await this.contourer?.close();
    await this.queue;
  }
}
