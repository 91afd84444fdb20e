import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { blankSummary, summarySchema, type Summary } from '../../app/cases/entry';
import { catalogue, type SeriesListing } from '../../app/dicom/catalogue';
import { InputError } from '../../app/errors';
import { MAX_SLICES } from '../../app/imaging/scan';
import { hashOf } from '../files/hash';
import { readJsonFile } from '../files/json-file';
import { namesIn } from '../files/names-in';
import { appendEvents, eventOf } from '../store/audit';
import { hasCase, imageUidsOf, isLate, markLate } from '../store/cases';
import { idOfSeries, idsIn, incomingFolder, signalChange, writePrivate } from '../store/layout';
import { incomingSummaryPath } from '../store/worklist';

/** One association, or one pass over the watched folder. */
export interface Transfer {
  /** Returns once the file is on disk. Scouts and the like are passed over. */
  add(file: Uint8Array): void;
  /** `isWhole` where the sender said that it had finished. */
  end(isWhole: boolean): void;
}

/** A file of this name lies beside a series' slices while a transfer is open, and stays where one is cut off. */
const UNFINISHED = 'unfinished-';
export const INTERRUPTED = 'The transfer was cut off. Send the series again.';

/** Keeps arriving slices by series, and says when one has been quiet for long enough. */
export class Inbox {
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly openMarks = new Map<string, Set<string>>();
  private readonly lastCaller = new Map<string, string>();
  /** How many slices each series holds, while a transfer of it is open. */
  private readonly counts = new Map<string, number>();
  private readonly changes = new Map<string, number>();

  constructor(
    private readonly store: string,
    private readonly quietMs: number,
    private readonly onQuiet: (id: string) => void,
    private readonly onError: (error: unknown) => void,
  ) {
    for (const id of idsIn(store, 'incoming')) if (this.summaryOf(id)?.state === 'receiving') this.wait(id);
  }

  slicesOf = (id: string): string[] => this.filesOf(id, (name) => name.endsWith('.dcm'));
  isInterrupted = (id: string): boolean => this.marksOf(id).length > 0;
  /** Differs from an earlier reading once anything more has arrived. */
  changeCount = (id: string): number => this.changes.get(id) ?? 0;

  private marksOf(id: string): string[] {
    return this.filesOf(id, (name) => name.startsWith(UNFINISHED));
  }

  private filesOf(id: string, wanted: (name: string) => boolean): string[] {
    const folder = incomingFolder(this.store, id);
    return namesIn(folder)
      .filter(wanted)
      .map((name) => join(folder, name));
  }

  private summaryOf(id: string): Summary | undefined {
    const path = incomingSummaryPath(this.store, id);
    return existsSync(path) ? readJsonFile(path, summarySchema) : undefined;
  }

  /** Shows a series' state on the worklist, unless it has been deleted from there. */
  describe(id: string, state: Summary['state'], remark: string, summary = this.summaryOf(id)): void {
    if (!summary) return;
    const now = { state, remark, slices: this.slicesOf(id).length, updatedAt: new Date().toISOString() };
    writePrivate([[incomingSummaryPath(this.store, id), JSON.stringify({ ...summary, ...now })]]);
    signalChange(this.store);
  }

  private wait(id: string): void {
    clearTimeout(this.timers.get(id));
    const quiet = (): void => {
      this.timers.delete(id);
      this.lastCaller.delete(id);
      if (!this.openMarks.get(id)?.size) this.onQuiet(id);
    };
    this.timers.set(id, setTimeout(quiet, this.quietMs));
  }

  private mark(id: string): string {
    const path = join(incomingFolder(this.store, id), UNFINISHED + randomUUID());
    writePrivate([[path, '']]);
    this.changes.set(id, this.changeCount(id) + 1);
    return path;
  }

  private keep(id: string, { slices: [{ image }] }: SeriesListing, file: Uint8Array): void {
    const { store } = this;
    const path = join(incomingFolder(store, id), `${hashOf(image.sopInstanceUid)}.dcm`);
    const isKnown = existsSync(path);
    if (isKnown && readFileSync(path).equals(file)) return;
    const count = (this.counts.get(id) ?? this.slicesOf(id).length) + Number(!isKnown);
    if (count > MAX_SLICES) throw new InputError(`The series has over ${MAX_SLICES} slices.`);
    if (hasCase(store, id) && !imageUidsOf(store, id).has(image.sopInstanceUid)) {
      if (!isLate(store, id))
        appendEvents(store, id, [eventOf('Trigone', 'A late slice arrived; approval is withdrawn')]);
      markLate(store, id);
      signalChange(store);
    }
    writePrivate([[path, file]]);
    this.counts.set(id, count);
  }

  begin(caller: string): Transfer {
    /** For each series, this transfer's mark and those of transfers that were cut off before it reached the series. */
    const marks = new Map<string, { own: string; earlier: string[] }>();
    let isMissingOne = false;
    const add = (file: Uint8Array): void => {
      // Given whole, the file is parsed to its end, so one that is cut short is refused here.
      const { series, faults } = catalogue([{ name: 'the slice', read: () => file }]);
      if (faults.length > 0) throw faults[0].error;
      for (const listing of series) {
        const id = idOfSeries(listing.shared, listing.seriesUid);
        if (!marks.has(id)) {
          const open = this.openMarks.get(id) ?? new Set<string>();
          const [earlier, own] = [this.marksOf(id).filter((path) => !open.has(path)), this.mark(id)];
          marks.set(id, { own, earlier });
          this.openMarks.set(id, open.add(own));
          this.lastCaller.set(id, caller);
          this.describe(id, 'receiving', '', blankSummary('', listing, 0));
        }
        this.keep(id, listing, file);
      }
    };
    const end = (isWhole: boolean): void => {
      for (const [id, { own, earlier }] of marks) {
        this.openMarks.get(id)?.delete(own);
        if (this.openMarks.get(id)?.size === 0) this.openMarks.delete(id);
        this.counts.delete(id);
        this.wait(id);
        if (isWhole) for (const path of [own, ...earlier]) rmSync(path, { force: true });
      }
      // A slice that never arrived whole names no series. Some senders open an association for each, so suspect theirs.
      if (!isWhole && marks.size === 0) for (const [id, last] of this.lastCaller) if (last === caller) this.mark(id);
    };
    return {
      add(file) {
        try {
          add(file);
        } catch (error) {
          isMissingOne = true;
          throw error;
        }
      },
      end: (isWhole) => {
        try {
          end(isWhole && !isMissingOne);
        } catch (error) {
          this.onError(error);
        }
      },
    };
  }

  close(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
  }
}
