import { isStale, type Roi, type Rois } from '../editing/roi';
import type { Review, Structure } from '../structures/structure';

export type Signature = Omit<Review, 'status'>;

export const isApproved = ({ review }: Pick<Structure, 'review'>): boolean => review?.status === 'approved';

const withdrawn = (roi: Roi): Roi =>
  isApproved(roi) && roi.review ? { ...roi, review: { ...roi.review, status: 'edited' } } : roi;

export const withoutApprovals = (rois: Rois): Rois => (rois.some(isApproved) ? rois.map(withdrawn) : rois);

export function withApproved(rois: Rois, ids: readonly string[], signature: Signature): Rois {
  return rois.map((roi) => (ids.includes(roi.id) ? { ...roi, review: { status: 'approved', ...signature } } : roi));
}

/**
 * Marks as edited, and so no longer approved, each structure whose contours, name or type a step changed, and each
 * derived one that it made stale. Fresh automatic or imported contours are unreviewed.
 */
export function withEditsSigned(before: Rois, after: Rois, signature: Signature): Rois {
  const earlier = new Map(before.map((roi) => [roi.id, roi]));
  const signed = after.map((roi): Roi => {
    const old = earlier.get(roi.id);
    const isFresh = roi.slices === roi.automatic && roi.slices !== old?.slices;
    if (!old || isFresh) return roi.review ? { ...roi, review: undefined } : roi;
    const isChanged = (['slices', 'marks', 'name', 'type'] as const).some((key) => roi[key] !== old[key]);
    return isChanged || (isApproved(roi) && isStale(roi, after) && !isStale(old, before))
      ? { ...roi, review: { status: 'edited', ...signature } }
      : roi;
  });
  return signed.every((roi, i) => roi === after[i]) ? after : signed;
}

/** The last approval, where every structure has one. */
export function finalApproval(structures: readonly Structure[]): Review | undefined {
  if (!structures.every(isApproved)) return undefined;
  return structures
    .flatMap(({ review }) => review ?? [])
    .sort((a, b) => a.at.localeCompare(b.at))
    .at(-1);
}

export const localTime = (at: string): string => new Date(at).toLocaleString('sv').slice(0, 16);

export function describeReview({ review }: Pick<Structure, 'review'>): string {
  return review
    ? `${review.status === 'approved' ? 'Approved' : 'Edited'} by ${review.by}, ${localTime(review.at)}`
    : 'Unreviewed';
}
