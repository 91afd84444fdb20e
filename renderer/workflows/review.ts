import { LATE_WARNINGS } from '../../app/cases/carry-over';
import { plural } from '../../app/collections';
import { namesOf, type Rois } from '../../app/editing/roi';
import { boxCentre } from '../../app/imaging/grid';
import { isApproved, withApproved, withoutApprovals } from '../../app/review/approval';
import type { Finding } from '../../app/review/checks';
import { worstSpot } from '../../app/review/places';
import { boxOfSlices } from '../../app/structures/structure';
import { request } from '../bridge';
import { useDialog } from '../stores/dialog';
import { usePatient } from '../stores/patient';
import { useReview } from '../stores/review';
import { useSettings } from '../stores/settings';
import { useStatus } from '../stores/status';
import { useStructures } from '../stores/structures';
import { useView } from '../stores/view';
import { selectNextUnapproved } from './navigate';

function select(name: string | undefined): void {
  const structures = useStructures();
  const roi = structures.rois.find((each) => each.name === name);
  if (!roi) return;
  structures.selectedId = roi.id;
  structures.hiddenIds.delete(roi.id);
}

export function goToFinding({ structure, slice }: Finding): void {
  select(structure);
  if (slice !== undefined) useView().goTo(2, slice);
}

/** Goes to the most doubtful place on a slice that has not been seen. */
export function nextPlace(): void {
  const [review, view, status] = [useReview(), useView(), useStatus()];
  const place = review.places.find(({ slice }) => !useStructures().seen.has(slice));
  if (!place) {
    status.remark('Every slice with any doubt has been seen.');
    return;
  }
  const { grid } = usePatient();
  const [x, y] =
    worstSpot(place) ?? boxCentre(boxOfSlices(place.roi.slices, grid) ?? { min: view.cursor, max: view.cursor });
  select(place.roi.name);
  if (view.maximised !== 'axial') view.maximised = undefined;
  view.centreOn([x, y, grid.z[place.slice]]);
  review.markSeen();
  const why = place.roi.slices.has(place.slice) ? 'check the marked outline' : 'it may go on here';
  status.remark(`${place.roi.name}: ${why}. ${plural(review.unseenDoubtful.length, 'doubtful place')} left.`);
}

function refuseIfLate(): void {
  if (useReview().isLate) throw new Error(LATE_WARNINGS.arriving);
}

/** Runs the checks, shows any findings, and says whether the user goes on. */
export async function passesChecks(verb: string): Promise<boolean> {
  refuseIfLate();
  const findings = useReview().check();
  return (
    findings.length === 0 ||
    (await useDialog().confirm({ title: `${verb} with these findings?`, findings, go: `${verb} anyway` })) !== undefined
  );
}

export async function approve(wanted: Rois): Promise<void> {
  refuseIfLate();
  const [structures, settings] = [useStructures(), useSettings()];
  const { rois, seen } = structures;
  const chosen = wanted.filter((roi) => !isApproved(roi));
  const names = namesOf(chosen);
  const findings = useReview()
    .check()
    .filter(
      ({ structure, other }) =>
        [structure, other].some((name) => name !== undefined && names.includes(name)) || structure === undefined,
    );
  const unseen = new Set(
    chosen
      .filter(({ type }) => type !== 'EXTERNAL')
      .flatMap(({ slices }) => [...slices.keys()].filter((slice) => !seen.has(slice))),
  );
  const label = chosen.length === 1 ? names[0] : plural(chosen.length, 'structure');
  const note =
    unseen.size > 0
      ? `${plural(unseen.size, 'slice')} of ${chosen.length === 1 ? 'it' : 'them'} not seen yet.`
      : undefined;
  const by = await useDialog().confirm({
    title: `Approve ${label}?`,
    findings,
    note,
    go: 'Approve',
    name: settings.current.reviewer,
  });
  // Auto-contouring or late slices may have changed the structures while the question stood.
  if (!by || structures.rois !== rois || useReview().isLate) return;
  settings.change({ reviewer: by });
  const ids = chosen.map(({ id }) => id);
  structures.commit(withApproved(rois, ids, { by, at: new Date().toISOString() }), {
    label: `Approve ${names.join(', ')}`,
  });
  selectNextUnapproved();
}

/** Withdraws every approval, beyond the reach of undo, once the node has had more slices of the open CT. */
export async function noticeLateSlices(): Promise<void> {
  const [patient, review, structures] = [usePatient(), useReview(), useStructures()];
  const caseId = patient.current?.caseId;
  const isLate = caseId !== undefined && (await request('isLate', { caseId }).catch(() => false));
  if (!isLate || review.isLate || caseId !== patient.current?.caseId) return;
  review.isLate = true;
  structures.restart(withoutApprovals(structures.rois));
  useStatus().tell('error', LATE_WARNINGS.arriving);
}
