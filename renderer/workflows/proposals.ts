import { ACTIONS } from '../../app/contract/actions';
import type { Operation } from '../../app/editing/operations';
import { isEmpty, type Roi, type Rois } from '../../app/editing/roi';
import { uniformMargins } from '../../app/structures/margin';
import { useOperation } from '../stores/operation';
import { useStructures } from '../stores/structures';

type Start = (roi: Roi, rois: Rois) => { operation: Operation; newName?: string };

const onItself =
  (kind: 'interpolate' | 'largest' | 'fill'): Start =>
  ({ id }) => ({ operation: { kind, sources: [id] } });

/** How each operation opens on the selected structure. */
const STARTS = {
  margin: ({ id, name, type }) => ({
    operation: { kind: 'margin', sources: [id], direction: 'grow', marginsMm: uniformMargins(5) },
    newName: type === 'CTV' ? 'PTV' : `${name}_PRV`,
  }),
  combine: ({ id }) => ({ operation: { kind: 'union', sources: [id] }, newName: 'zCombined' }),
  wall: ({ id, name }) => ({
    operation: { kind: 'wall', sources: [id], thicknessMm: 3 },
    newName: name === 'Rectum' ? 'Rectal_Wall' : `${name}_Wall`,
  }),
  ring: ({ id }) => ({ operation: { kind: 'ring', sources: [id], gapMm: 5, thicknessMm: 10 }, newName: 'zRing' }),
  smooth: ({ id }) => ({ operation: { kind: 'smooth', sources: [id], sigmaMm: 3 } }),
  interpolate: onItself('interpolate'),
  reinterpolate: ({ id }) => ({ operation: { kind: 'reinterpolate', sources: [id], longestGapMm: 30 } }),
  largest: onItself('largest'),
  fill: onItself('fill'),
  overlaps: (_, rois) => ({
    operation: {
      kind: 'overlaps',
      sources: rois.filter((roi) => roi.type === 'ORGAN' && !roi.derivation && !isEmpty(roi)).map(({ id }) => id),
    },
  }),
} satisfies Record<string, Start>;

export type OperationAction = keyof typeof STARTS;

export function proposeOperation(action: OperationAction, roi: Roi): void {
  const start: Start = STARTS[action];
  useOperation().propose({
    title: ACTIONS[action].label.replace('…', ''),
    newName: '',
    ...start(roi, useStructures().rois),
  });
}

export function proposeUpdate({ id, name, derivation }: Roi): void {
  if (derivation)
    useOperation().propose({
      title: `Update ${name}`,
      operation: derivation.recipe,
      targetId: id,
      newName: name,
      updatesSources: true,
    });
}
