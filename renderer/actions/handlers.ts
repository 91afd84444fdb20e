import type { ActionId } from '../../app/contract/actions';
import { WINDOW_PRESETS, type WindowLevel } from '../../app/contract/settings';
import type { Roi } from '../../app/editing/roi';
import type { EngineName } from '../../app/engines/engine';
import { isApproved } from '../../app/review/approval';
import { ORGANS, byOrgan, type Organ } from '../../app/structures/organs';
import { request } from '../bridge';
import { useDialog } from '../stores/dialog';
import { useOperation } from '../stores/operation';
import { usePatient } from '../stores/patient';
import { useReview } from '../stores/review';
import { useSettings } from '../stores/settings';
import { useStatus } from '../stores/status';
import { useStructures } from '../stores/structures';
import { useTools } from '../stores/tools';
import { useView } from '../stores/view';
import { endGesture } from '../tools/drafting';
import type { ToolName } from '../tools/tool';
import type { PlaneName } from '../viewer/planes';
import { autoContour } from '../workflows/auto-contour';
import { exportStructures, importStructures, saveReport, sendStructures } from '../workflows/exchange';
import { addStructure, duplicate, remove, toggleLock } from '../workflows/list-edits';
import { jumpTo, selectNeighbour, travel } from '../workflows/navigate';
import { chooseAndOpen, closeCase, openSample } from '../workflows/open-case';
import { proposeOperation, proposeUpdate, type OperationAction } from '../workflows/proposals';
import { approve, nextPlace } from '../workflows/review';
import { clearSlice, copyFrom, trim } from '../workflows/slice-edits';
import { exportApproved } from '../workflows/worklist';

export interface Handler {
  readonly run: () => unknown;
  readonly isEnabled: () => boolean;
  readonly isOn?: () => boolean;
  /** It may run in the middle of a drag or a pen line. */
  readonly duringGesture?: boolean;
}

const ZOOM_STEP = 1.25;

/** What each entry of the action table does, and when. */
export function createHandlers(): Record<ActionId, Handler> {
  const [patient, structures, view, tools] = [usePatient(), useStructures(), useView(), useTools()];
  const [status, settings, operation, dialog] = [useStatus(), useSettings(), useOperation(), useDialog()];
  const review = useReview();

  const isOpen = (): boolean => patient.current !== undefined;
  const always = (run: Handler['run']): Handler => ({ run, isEnabled: () => true });
  const whenIdle = (run: Handler['run'], when = (): boolean => true): Handler => ({
    run,
    isEnabled: () => !status.task && when(),
  });
  const whenOpen = (run: Handler['run'], isOn?: () => boolean): Handler => ({ run, isEnabled: isOpen, isOn });
  const anyTime = (handler: Handler): Handler => ({ ...handler, duringGesture: true });
  const onSelected = (run: (roi: Roi) => unknown, when: (roi: Roi) => boolean = () => true): Handler => ({
    run: () => structures.selected && run(structures.selected),
    isEnabled: () => structures.selected !== undefined && when(structures.selected),
  });
  const isDrawn = (roi: Roi): boolean => roi.slices.size > 0;
  const isUnlocked = (roi: Roi): boolean => !roi.isLocked;
  const tool = (name: ToolName): Handler =>
    whenOpen(
      () => (tools.name = name),
      () => tools.name === name,
    );
  const resize = (steps: number): Handler =>
    anyTime({ run: () => tools.resize(steps), isEnabled: () => isOpen() && tools.hasSize });
  const activePlane = (): PlaneName => (view.active === 'surface' ? 'axial' : view.active);
  const step = (count: number): Handler => whenOpen(() => view.step(view.maximised ? activePlane() : 'axial', count));
  const propose = (action: OperationAction): Handler => onSelected((roi) => proposeOperation(action, roi), isDrawn);
  const setting = (key: 'fills' | 'showsGhost' | 'showsCrosshairs' | 'showsDoubt' | 'keyholes'): Handler =>
    anyTime(
      whenOpen(
        () => settings.change({ [key]: !settings.current[key] }),
        () => settings.current[key],
      ),
    );
  const engine = (name: EngineName): Handler => ({
    ...whenIdle(() => settings.change({ engine: name })),
    isOn: () => settings.current.engine === name,
  });
  const drawing = (organ: Organ): Handler => ({
    ...whenIdle(
      () => (review.organs = ORGANS.filter((each) => review.organs.includes(each) !== (each === organ))),
      isOpen,
    ),
    isOn: () => review.organs.includes(organ),
  });
  const isSettled = (): boolean => structures.rois.length > 0 && !operation.proposal;
  const preset = (windowOf: () => WindowLevel | undefined): Handler =>
    anyTime({
      run: () => settings.change({ window: windowOf() }),
      isEnabled: () => isOpen() && windowOf() !== undefined,
      isOn: () =>
        settings.current.window.level === windowOf()?.level && settings.current.window.width === windowOf()?.width,
    });

  function cancel(): unknown {
    if (tools.gesture) endGesture();
    else if (operation.proposal) operation.propose(undefined);
    else if (status.task?.canCancel) return request('cancel', {});
    else tools.ruler = undefined;
    return undefined;
  }

  return {
    worklist: whenIdle(closeCase, isOpen),
    openFolder: whenIdle(() => chooseAndOpen('folder')),
    openFile: whenIdle(() => chooseAndOpen('file')),
    openSample: whenIdle(openSample),
    importToEdit: whenIdle(() => importStructures('edit'), isOpen),
    importReference: whenIdle(() => importStructures('reference'), isOpen),
    removeReference: whenIdle(
      () => (structures.reference = undefined),
      () => structures.reference !== undefined,
    ),
    autoContour: whenIdle(autoContour, isOpen),
    fused: engine('fused'),
    curve: engine('curve'),
    forest: engine('forest'),
    ...byOrgan(drawing),
    models: whenIdle(() => (dialog.page = 'models')),
    export: whenIdle(exportStructures, isSettled),
    send: whenIdle(sendStructures, () => isSettled() && patient.current?.identity !== undefined),
    report: whenIdle(saveReport, isSettled),
    exportApproved: whenIdle(exportApproved),
    network: always(() => (dialog.page = 'network')),
    keyholes: setting('keyholes'),

    undo: { run: () => travel('undo'), isEnabled: () => structures.history.done.length > 0 },
    redo: { run: () => travel('redo'), isEnabled: () => structures.history.undone.length > 0 },
    confirm: anyTime(whenOpen(() => (tools.gesture ? tools.gesture.finish?.() : operation.apply()))),
    cancel: anyTime(whenOpen(cancel)),

    select: tool('select'),
    brush: tool('brush'),
    pen: tool('pen'),
    deform: tool('deform'),
    move: tool('move'),
    ruler: tool('ruler'),
    smaller: resize(-1),
    larger: resize(1),
    in3d: whenOpen(
      () => (tools.isIn3d = !tools.isIn3d),
      () => tools.isIn3d,
    ),

    sliceUp: step(1),
    sliceDown: step(-1),
    pageUp: step(5),
    pageDown: step(-5),
    topSlice: onSelected(({ slices }) => view.goTo(2, Math.max(...slices.keys())), isDrawn),
    bottomSlice: onSelected(({ slices }) => view.goTo(2, Math.min(...slices.keys())), isDrawn),
    clearSlice: onSelected(clearSlice),
    copyFromAbove: onSelected(() => copyFrom(1)),
    copyFromBelow: onSelected(() => copyFrom(-1)),
    trimAbove: onSelected(() => trim(1)),
    trimBelow: onSelected(() => trim(-1)),
    interpolate: propose('interpolate'),
    reinterpolate: propose('reinterpolate'),

    previousStructure: onSelected(() => selectNeighbour(-1)),
    nextStructure: onSelected(() => selectNeighbour(1)),
    jump: onSelected(jumpTo),
    add: whenOpen(addStructure),
    rename: onSelected(({ id }) => (structures.renamingId = id), isUnlocked),
    duplicate: onSelected(duplicate),
    remove: onSelected(remove, isUnlocked),
    lock: { ...onSelected(toggleLock), isOn: () => structures.selected?.isLocked ?? false },
    hide: {
      ...onSelected(({ id }) => structures.toggleHidden(id)),
      isOn: () => structures.hiddenIds.has(structures.selected?.id ?? ''),
    },
    templates: whenOpen(() => (dialog.page = 'templates')),
    margin: propose('margin'),
    combine: propose('combine'),
    wall: propose('wall'),
    ring: propose('ring'),
    smooth: propose('smooth'),
    largest: propose('largest'),
    fill: propose('fill'),
    overlaps: propose('overlaps'),
    update: onSelected(proposeUpdate, (roi) => roi.derivation !== undefined),

    nextPlace: { run: nextPlace, isEnabled: () => review.places.length > 0 },
    doubt: setting('showsDoubt'),
    approve: onSelected(
      (roi) => approve([roi]),
      (roi) => isSettled() && !isApproved(roi),
    ),
    approveAll: {
      run: () => approve(structures.rois),
      isEnabled: () => isSettled() && !structures.rois.every(isApproved),
    },

    maximise: whenOpen(
      () => view.toggleMaximised(),
      () => view.maximised !== undefined,
    ),
    zoomIn: whenOpen(() => view.zoom(activePlane(), ZOOM_STEP)),
    zoomOut: whenOpen(() => view.zoom(activePlane(), 1 / ZOOM_STEP)),
    fit: whenOpen(() => view.frame()),
    peek: anyTime(
      whenOpen(
        () => (view.isPeeking = !view.isPeeking),
        () => view.isPeeking,
      ),
    ),
    fills: setting('fills'),
    ghost: setting('showsGhost'),
    crosshairs: setting('showsCrosshairs'),
    displacements: {
      run: () => (view.showsFields = !view.showsFields),
      isEnabled: () => view.hasFields,
      isOn: () => view.showsFields,
    },
    soft: preset(() => WINDOW_PRESETS.soft),
    prostate: preset(() => WINDOW_PRESETS.prostate),
    bone: preset(() => WINDOW_PRESETS.bone),
    wide: preset(() => WINDOW_PRESETS.wide),
    ownWindow: preset(() => settings.current.ownWindow),
    saveWindow: whenOpen(() => settings.change({ ownWindow: settings.current.window })),

    shortcuts: always(() => (dialog.page = 'shortcuts')),
  };
}
