import { LATE_WARNINGS } from '../../app/cases/carry-over';
import type { OpenCase, Request, Responses } from '../../app/contract/messages';
import type { AutoContours } from '../../app/engines/auto-contour';
import type { Progress } from '../../app/engines/engine';
import { InputError } from '../../app/errors';
import { planeSize } from '../../app/imaging/grid';
import { sexOf } from '../files/input-kinds';
import type { Destination } from '../files/structure-output';
import type { UserFolders } from '../files/user-folders';
import { engineChoiceOf } from '../models/library';
import { isLate, type Case } from '../store/cases';
import { collectGarbage } from '../worker/collect-garbage';
import { Contourer } from '../worker/contourer';
import type { FileTasks, Opened } from '../worker/file-worker';
import type { StoreTasks } from '../worker/store-worker';
import { LastingThread } from '../worker/thread';

/** Copies, since shared memory cannot cross to the window's process. The finest field is large and adds only a rim. */
function forWindow(fields: AutoContours['fields']): AutoContours['fields'] {
  return Object.fromEntries(
    Object.entries(fields).map(([organ, levels]) => [
      organ,
      levels.slice(0, Math.max(levels.length - 1, 1)).map((field) => ({ ...field, data: field.data.slice() })),
    ]),
  );
}

/** The open case, and the threads that work on it. */
export class Workstation {
  readonly files = new LastingThread<FileTasks>('./file-worker.js');
  readonly storage = new LastingThread<StoreTasks>('./store-worker.js');
  private current?: Case;
  private caseId = 0;
  private loaded?: { key: string; contourer: Contourer };

  constructor(readonly folders: UserFolders) {}

  /** Keeps one model loaded. */
  private contourer(wanted: Request<'device'>): Contourer {
    const choice = engineChoiceOf(this.folders.models, wanted);
    const key = JSON.stringify(choice);
    if (this.loaded?.key !== key) {
      void this.loaded?.contourer.close();
      this.loaded = { key, contourer: new Contourer(choice) };
    }
    return this.loaded.contourer;
  }

  async device(wanted: Request<'device'>): Promise<Responses['device']> {
    const { device } = await this.contourer(wanted).load();
    return { device, isImported: engineChoiceOf(this.folders.models, wanted).model !== undefined };
  }

  cancel(): void {
    this.loaded?.contourer.cancel();
  }

  caseWith(caseId: number): Case {
    if (!this.current || caseId !== this.caseId)
      throw new InputError('That patient is no longer open. Open the scan again.');
    return this.current;
  }

  isLate(caseId: number): boolean {
    return isLate(this.folders.store, this.caseWith(caseId).id);
  }

  /** Lets go of the last patient's voxels in every thread that has seen them. */
  private hold(next: Case | undefined): void {
    const hadCase = this.current !== undefined;
    this.current = next;
    this.caseId++;
    if (!hadCase) return;
    setImmediate(() => {
      collectGarbage();
      for (const thread of [this.files, this.storage, this.loaded?.contourer]) thread?.collectGarbage();
    });
  }

  closeCase(): void {
    this.hold(undefined);
  }

  adopt({ opened, ...description }: Opened): OpenCase {
    this.hold(opened);
    const { name, input, metal } = opened;
    const { grid, frame } = input.scan;
    const identity = input.format === 'dicom' ? input.identity : undefined;
    return { ...description, caseId: this.caseId, name, metal, scan: { grid, frame }, identity };
  }

  async open({ paths, seriesUid }: Request<'open'>): Promise<Responses['open']> {
    const result = await this.files.call<Awaited<ReturnType<FileTasks['open']>>>((tasks) =>
      tasks.open(this.folders.store, paths, seriesUid),
    );
    return 'choices' in result ? result : this.adopt(result);
  }

  /** A copy, since shared memory cannot cross to the window's process. */
  readSlices({ caseId, first, count }: Request<'readSlices'>): Int16Array {
    const { grid, data } = this.caseWith(caseId).input.scan;
    return data.slice(first * planeSize(grid), (first + count) * planeSize(grid));
  }

  /** The case without its voxels. Nothing leaves while late slices make it the wrong CT. */
  destination(caseId: number): Destination {
    const { input } = this.caseWith(caseId);
    if (this.isLate(caseId)) throw new InputError(LATE_WARNINGS.arriving);
    return { ...input, scan: { grid: input.scan.grid, frame: input.scan.frame } };
  }

  readStructures({ caseId, path }: Request<'readStructures'>): Promise<Responses['readStructures']> {
    const series = this.destination(caseId);
    return this.files.call((tasks) => tasks.readStructureFile(path, series.format === 'dicom' ? series : undefined));
  }

  async autoContour(
    { caseId, organs, ...wanted }: Request<'autoContour'>,
    onProgress: Progress,
  ): Promise<Responses['autoContour']> {
    const { name, input, metal } = this.caseWith(caseId);
    try {
      const result = await this.contourer(wanted).contour(
        { name, scan: input.scan, sex: sexOf(input), organs, metal },
        onProgress,
      );
      return { ...result, fields: forWindow(result.fields) };
    } catch (error) {
      if (error instanceof Error && error.name === 'CancelledError') return undefined;
      throw error;
    }
  }

  save({ caseId, ...save }: Request<'save'>): Promise<void> {
    const opened = this.caseWith(caseId);
    return this.storage.call((tasks) => tasks.saveCase(this.folders.store, opened, save));
  }

  async close(): Promise<void> {
    await Promise.all([this.files.close(), this.storage.close(), this.loaded?.contourer.close()]);
  }
}
