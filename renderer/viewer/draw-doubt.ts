import { SPOT_STEP_MM } from '../../app/review/doubt';
import { doubtOn } from '../../app/review/places';
import { useStructures } from '../stores/structures';
import type { Painter } from './painter';

export const DOUBT_COLOUR = '#ff7ae0';

/** Every outline is a millimetre or two unsure, which is not worth a mark. */
const LEAST_SHOWN_MM = 1.8;

/** A haze along each outline, as wide as the outline may be off. */
export function drawDoubt(painter: Painter, slice: number): void {
  const { visible, draft } = useStructures();
  for (const roi of visible) {
    const spots = roi.id === draft?.roiId ? undefined : doubtOn(roi, slice)?.spots;
    for (let i = 0; spots && i < spots.length; i += 3) {
      const offMm = spots[i + 2];
      if (offMm < LEAST_SHOWN_MM) continue;
      const stroke = { colour: DOUBT_COLOUR, width: 0, opacity: 0, fillOpacity: (0.3 * SPOT_STEP_MM) / offMm };
      painter.circle([spots[i], spots[i + 1]], 0.8 * offMm, stroke);
    }
  }
}
