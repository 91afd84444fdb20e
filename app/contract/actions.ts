export const MENUS = ['File', 'Edit', 'Engine', 'Tools', 'Slice', 'Structure', 'Review', 'View', 'Help'] as const;

export interface Action {
  readonly menu: (typeof MENUS)[number];
  readonly label: string;
  /** Electron accelerators, with Ctrl standing for Command on macOS. */
  readonly keys?: readonly string[];
  readonly startsGroup?: boolean;
  readonly isToggle?: boolean;
}

const table = {
  worklist: { menu: 'File', label: 'Worklist', keys: ['Ctrl+L'] },
  openFolder: { menu: 'File', label: 'Open folder…', keys: ['Ctrl+O'] },
  openFile: { menu: 'File', label: 'Open zip, NIfTI or DICOMDIR…', keys: ['Ctrl+Shift+O'] },
  openSample: { menu: 'File', label: 'Open the sample patient' },
  importToEdit: { menu: 'File', label: 'Import structures to edit…', keys: ['Ctrl+I'], startsGroup: true },
  importReference: { menu: 'File', label: 'Import a reference…', keys: ['Ctrl+Shift+I'] },
  removeReference: { menu: 'File', label: 'Remove the reference' },
  export: { menu: 'File', label: 'Export…', keys: ['Ctrl+E'], startsGroup: true },
  send: { menu: 'File', label: 'Send…', keys: ['Ctrl+Shift+E'] },
  report: { menu: 'File', label: 'Save a PDF report…', keys: ['Ctrl+P'] },
  keyholes: { menu: 'File', label: 'Export holes as keyholes', isToggle: true },
  exportApproved: { menu: 'File', label: 'Export approved cases for training…', startsGroup: true },
  network: { menu: 'File', label: 'DICOM node…' },

  autoContour: { menu: 'Engine', label: 'Auto-contour', keys: ['F5'] },
  fused: { menu: 'Engine', label: 'Use the fused engine (both)', startsGroup: true, isToggle: true },
  curve: { menu: 'Engine', label: 'Use the curve engine (network)', isToggle: true },
  forest: { menu: 'Engine', label: 'Use the forest engine (deformable model)', isToggle: true },
  Prostate: { menu: 'Engine', label: 'Draw the prostate', startsGroup: true, isToggle: true },
  Bladder: { menu: 'Engine', label: 'Draw the bladder', isToggle: true },
  Rectum: { menu: 'Engine', label: 'Draw the rectum', isToggle: true },
  Femur_Head_L: { menu: 'Engine', label: 'Draw the left femur', isToggle: true },
  Femur_Head_R: { menu: 'Engine', label: 'Draw the right femur', isToggle: true },
  models: { menu: 'Engine', label: 'Models…', startsGroup: true },

  undo: { menu: 'Edit', label: 'Undo', keys: ['Ctrl+Z'] },
  redo: { menu: 'Edit', label: 'Redo', keys: ['Ctrl+Shift+Z', 'Ctrl+Y'] },
  confirm: { menu: 'Edit', label: 'Apply, or finish the pen line', keys: ['Enter'], startsGroup: true },
  cancel: { menu: 'Edit', label: 'Cancel', keys: ['Escape'] },

  select: { menu: 'Tools', label: 'Select and locate', keys: ['V'], isToggle: true },
  brush: { menu: 'Tools', label: 'Brush', keys: ['B'], isToggle: true },
  pen: { menu: 'Tools', label: 'Pen', keys: ['F'], isToggle: true },
  deform: { menu: 'Tools', label: 'Deform', keys: ['D'], isToggle: true },
  move: { menu: 'Tools', label: 'Move', keys: ['G'], isToggle: true },
  ruler: { menu: 'Tools', label: 'Ruler', keys: ['R'], isToggle: true },
  smaller: { menu: 'Tools', label: 'Smaller', keys: ['[', 'A'], startsGroup: true },
  larger: { menu: 'Tools', label: 'Larger', keys: [']', 'Shift+A'] },
  in3d: { menu: 'Tools', label: 'Brush and move in 3D', keys: ['T'], isToggle: true },

  sliceUp: { menu: 'Slice', label: 'Slice above', keys: ['W', 'Up'] },
  sliceDown: { menu: 'Slice', label: 'Slice below', keys: ['S', 'Down'] },
  pageUp: { menu: 'Slice', label: 'Five slices up', keys: ['PageUp'] },
  pageDown: { menu: 'Slice', label: 'Five slices down', keys: ['PageDown'] },
  topSlice: { menu: 'Slice', label: "Structure's top slice", keys: ['Home'] },
  bottomSlice: { menu: 'Slice', label: "Structure's bottom slice", keys: ['End'] },
  clearSlice: { menu: 'Slice', label: 'Clear this slice', keys: ['X', 'Delete'], startsGroup: true },
  copyFromAbove: { menu: 'Slice', label: 'Copy from the slice above', keys: ['Shift+W'] },
  copyFromBelow: { menu: 'Slice', label: 'Copy from the slice below', keys: ['Shift+S'] },
  trimAbove: { menu: 'Slice', label: 'Trim above this slice', keys: ['Shift+E'] },
  trimBelow: { menu: 'Slice', label: 'Trim below this slice', keys: ['Shift+D'] },
  interpolate: { menu: 'Slice', label: 'Interpolate empty slices…', keys: ['I'], startsGroup: true },
  reinterpolate: { menu: 'Slice', label: 'Re-interpolate between corrections…', keys: ['Shift+I'] },

  previousStructure: { menu: 'Structure', label: 'Previous structure', keys: ['Q'] },
  nextStructure: { menu: 'Structure', label: 'Next structure', keys: ['E'] },
  jump: { menu: 'Structure', label: 'Jump to structure', keys: ['C'] },
  add: { menu: 'Structure', label: 'Add structure', keys: ['Ctrl+N'], startsGroup: true },
  rename: { menu: 'Structure', label: 'Rename', keys: ['F2'] },
  duplicate: { menu: 'Structure', label: 'Duplicate', keys: ['Ctrl+D'] },
  remove: { menu: 'Structure', label: 'Delete structure', keys: ['Ctrl+Delete'] },
  lock: { menu: 'Structure', label: 'Lock', keys: ['L'], isToggle: true },
  hide: { menu: 'Structure', label: 'Hide', keys: ['Shift+H'], isToggle: true },
  templates: { menu: 'Structure', label: 'Templates…', keys: ['Ctrl+T'] },
  margin: { menu: 'Structure', label: 'Margin…', keys: ['M'], startsGroup: true },
  combine: { menu: 'Structure', label: 'Combine…', keys: ['Shift+M'] },
  wall: { menu: 'Structure', label: 'Wall…' },
  ring: { menu: 'Structure', label: 'Ring…' },
  smooth: { menu: 'Structure', label: 'Smooth…', keys: ['Shift+F'] },
  largest: { menu: 'Structure', label: 'Keep the largest piece…' },
  fill: { menu: 'Structure', label: 'Fill holes…' },
  overlaps: { menu: 'Structure', label: 'Resolve overlaps…' },
  update: { menu: 'Structure', label: 'Update from its recipe…', keys: ['U'] },

  nextPlace: { menu: 'Review', label: 'Next place to check', keys: ['P'] },
  doubt: { menu: 'Review', label: 'Mark doubt on the outlines', keys: ['Shift+P'], isToggle: true },
  approve: { menu: 'Review', label: 'Approve this structure…', keys: ['Y'], startsGroup: true },
  approveAll: { menu: 'Review', label: 'Approve all structures…', keys: ['Shift+Y'] },

  maximise: { menu: 'View', label: 'Maximise the view', keys: ['Z'], isToggle: true },
  zoomIn: { menu: 'View', label: 'Zoom in', keys: ['=', 'Plus'] },
  zoomOut: { menu: 'View', label: 'Zoom out', keys: ['-'] },
  fit: { menu: 'View', label: 'Fit the scan', keys: ['0'] },
  peek: { menu: 'View', label: 'Hide all while held', keys: ['H'], startsGroup: true, isToggle: true },
  fills: { menu: 'View', label: 'Fill structures', keys: ['O'], isToggle: true },
  ghost: { menu: 'View', label: "Ghost of the last slice's outline", keys: ['N'], isToggle: true },
  crosshairs: { menu: 'View', label: 'Crosshairs', keys: ['K'], isToggle: true },
  displacements: { menu: 'View', label: "The forest's displacement field", keys: ['J'], isToggle: true },
  soft: { menu: 'View', label: 'Soft tissue window', keys: ['1'], startsGroup: true, isToggle: true },
  prostate: { menu: 'View', label: 'Prostate window', keys: ['2'], isToggle: true },
  bone: { menu: 'View', label: 'Bone window', keys: ['3'], isToggle: true },
  wide: { menu: 'View', label: 'Wide window', keys: ['4'], isToggle: true },
  ownWindow: { menu: 'View', label: 'My window', keys: ['5'], isToggle: true },
  saveWindow: { menu: 'View', label: 'Save as my window' },

  shortcuts: { menu: 'Help', label: 'Keyboard and mouse', keys: ['F1', '?'] },
} satisfies Record<string, Action>;

export type ActionId = keyof typeof table;

/** The one table behind the native menus, the tooltips, the keys and the shortcut sheet. */
export const ACTIONS: Readonly<Record<ActionId, Action>> = table;
export const ACTION_IDS = Object.keys(table) as ActionId[];
