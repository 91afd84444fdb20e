import { planeSize } from '../../app/imaging/grid';
import type { OpenCase, Request, Responses } from '../../app/contract/messages';
import type { Progress } from '../../app/engines/engine';
import { InputError } from '../../app/errors';
import type { Destination } from '../files/structure-output';
import { bundledModel } from '../resources';
import { Contourer } from '../worker/contourer';
import type { FileTasks, Opened } from '../worker/file-worker';
import { Thread } from '../worker/thread';

/** The open case, and the threads that work on it. A thread that has died is replaced when it is next needed. */
export class Workstation {
  private current?: Opened;
  private caseId = 0;
  private fileThread = new Thread<FileTasks>('./file-worker.js');
  private engine?: Contourer;

  private get files(): Thread<FileTasks> {
    if (!this.fileThread.isAlive) this.fileThread = new Thread('./file-worker.js');
    return this.fileThread;
  }

  get contourer(): Contourer {
    if (!this.engine?.isAlive) this.engine = new Contourer(bundledModel(), 'auto');
    return this.engine;
  }

  caseWith(caseId: number): Opened {
    if (!this.current || caseId !== this.caseId)
      throw new InputError('That patient is no longer open. Open the scan again.');
    return this.current;
  }

  private adopt(opened: Opened): OpenCase {
    const { input, ...description } = opened;
    this.current = { ...opened, structureSets: [] };
    const { grid, frame } = input.scan;
    return {
      ...description,
      caseId: ++this.caseId,
      scan: { grid, frame },
      identity: input.format === 'dicom' ? input.identity : undefined,
    };
  }

  /** The case without its voxels, which the file thread would otherwise keep alive. */
  private destination(caseId: number): Destination {
    const { input } = this.caseWith(caseId);
    return { ...input, scan: { grid: input.scan.grid, frame: input.scan.frame } };
  }

  async open({ paths, seriesUid }: Request<'open'>): Promise<Responses['open']> {
    const result = await this.files.call<ReturnType<FileTasks['open']>>((tasks) => tasks.open(paths, seriesUid));
    return 'choices' in result ? result : this.adopt(result);
  }

  async openSample(): Promise<OpenCase> {
    return this.adopt(await this.files.call((tasks) => tasks.openSample()));
  }

  /** A copy, since shared memory cannot cross to the window's process. */
  readSlices({ caseId, first, count }: Request<'readSlices'>): Int16Array {
    const { grid, data } = this.caseWith(caseId).input.scan;
    return data.slice(first * planeSize(grid), (first + count) * planeSize(grid));
  }

  readStructures({ caseId, path }: Request<'readStructures'>): Promise<Responses['readStructures']> {
    const series = this.destination(caseId);
    return this.files.call((tasks) => tasks.readStructureFile(path, series.format === 'dicom' ? series : undefined));
  }

  async autoContour(caseId: number, onProgress: Progress): Promise<Responses['autoContour']> {
    const { name, input } = this.caseWith(caseId);
    try {
      return await this.contourer.contour(
        name,
        input.scan,
        input.format === 'dicom' ? input.identity.shared.PatientSex : '',
        onProgress,
      );
    } catch (error) {
      if (error instanceof Error && error.name === 'CancelledError') return undefined;
      throw error;
    }
  }

  save(path: string, { caseId, structures, keyholes }: Request<'export'>): Promise<string[]> {
    const destination = this.destination(caseId);
    return this.files.call((tasks) =>
      tasks.saveStructures(path, structures, destination, { keyholes, masksToo: true }),
    );
  }

  async close(): Promise<void> {
    await Promise.all([this.fileThread.close(), this.engine?.close()]);
  }
}
