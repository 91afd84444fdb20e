import { planeSize } from '../../app/imaging/grid';
import type { OpenCase, Request, Responses } from '../../app/contract/messages';
import type { AutoContours } from '../../app/engines/auto-contour';
import type { EngineName, Progress } from '../../app/engines/engine';
import { InputError } from '../../app/errors';
import type { Destination } from '../files/structure-output';
import { DEFAULT_WORKERS } from '../resources';
import { Contourer } from '../worker/contourer';
import type { FileTasks, Opened } from '../worker/file-worker';
import { Thread } from '../worker/thread';

/** Copies, since shared memory cannot cross to the window's process. The finest field is large and adds only a rim. */
function forWindow(fields: AutoContours['fields']): AutoContours['fields'] {
  return Object.fromEntries(
    Object.entries(fields).map(([organ, levels]) => [
      organ,
      levels.slice(0, Math.max(levels.length - 1, 1)).map((field) => ({ ...field, data: field.data.slice() })),
    ]),
  );
}

/** The open case, and the threads that work on it. A thread that has died is replaced when it is next needed. */
export class Workstation {
  private current?: Opened;
  private caseId = 0;
  private fileThread = new Thread<FileTasks>('./file-worker.js');
  private readonly contourers = new Map<EngineName, Contourer>();

  private get files(): Thread<FileTasks> {
    if (!this.fileThread.isAlive) this.fileThread = new Thread('./file-worker.js');
    return this.fileThread;
  }

  contourer(engine: EngineName): Contourer {
    let contourer = this.contourers.get(engine);
    if (!contourer?.isAlive) contourer = new Contourer({ engine, device: 'auto', workers: DEFAULT_WORKERS });
    this.contourers.set(engine, contourer);
    return contourer;
  }

  cancel(): void {
    for (const contourer of this.contourers.values()) contourer.cancel();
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

  async autoContour(
    { caseId, engine }: Request<'autoContour'>,
    onProgress: Progress,
  ): Promise<Responses['autoContour']> {
    const { name, input } = this.caseWith(caseId);
    try {
      const result = await this.contourer(engine).contour(
        name,
        input.scan,
        input.format === 'dicom' ? input.identity.shared.PatientSex : '',
        onProgress,
      );
      return { ...result, fields: forWindow(result.fields) };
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
    await Promise.all([this.fileThread, ...this.contourers.values()].map((each) => each.close()));
  }
}
