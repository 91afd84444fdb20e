import { dirname, relative } from 'node:path';
import { groupBy } from '../../app/collections';
import { catalogue, checkWhole, type Catalogue, type InputFile, type SeriesListing } from '../../app/dicom/catalogue';
import { subjectOf } from '../../app/dicom/rtstruct-reader';
import { InputError } from '../../app/errors';
import { rasterise } from '../../app/structures/rasterise';
import type { Structure } from '../../app/structures/structure';
import { matchOrgans, type Mapping } from '../../app/training/roi-mapping';
import { explain } from '../files/explain';
import { readSeries, structuresBeside } from '../files/open-input';
import { readingOf, type Discovery, type Reading } from './candidate';

async function readCase(listing: SeriesListing, structureSets: InputFile[], mapping: Mapping): Promise<Reading> {
  const input = await readSeries(listing);
  const { found, refusals } = structuresBeside({ ...input, structureSets });
  const sets = found.map((set) => {
    // A model must not learn from its own output, unless a person has approved that.
    const isUnreviewed = ({ generation, generatedBy }: Structure): boolean =>
      !set.isApproved && generation === 'AUTOMATIC' && generatedBy.startsWith('Trigone');
    const usable = set.structures.filter((structure) => structure.slices.size > 0 && !isUnreviewed(structure));
    const match = matchOrgans(
      usable.map(({ name }) => name),
      mapping,
    );
    return {
      ...set,
      usable,
      match,
      organs: Object.keys(match.found).length,
      hasOwn: set.structures.some(isUnreviewed),
    };
  });
  const best = sets
    .sort(
      (a, b) =>
        Number(b.isApproved && b.organs > 0) - Number(a.isApproved && a.organs > 0) ||
        b.organs - a.organs ||
        b.madeAt.localeCompare(a.madeAt),
    )
    .at(0);
  if (!best) throw new InputError(refusals.join(' '));
  const notes = [
    ...(sets.length > 1 ? [`of ${sets.length} structure sets, ${best.name} is used`] : []),
    ...(best.hasOwn ? ["Trigone's own contours that nobody edited or approved are not used"] : []),
  ];
  const slicesOf = (wanted: string): Structure['slices'] =>
    best.usable.find(({ name }) => name === wanted)?.slices ?? new Map();
  return readingOf(input.scan, best.match, (name) => rasterise(slicesOf(name), input.scan.grid), notes);
}

/** Each series' structure sets: those that name it or, naming no series that is here, the only one in their frame. */
function pairUp(
  { series, structureSets }: Catalogue,
  skip: (file: InputFile, reason: string) => void,
): Map<SeriesListing, InputFile[]> {
  const byUid = new Map(series.map((listing) => [listing.seriesUid, listing]));
  const byFrame = groupBy(series, ({ shared }) => shared.FrameOfReferenceUID);
  const paired = new Map(series.map((listing): [SeriesListing, InputFile[]] => [listing, []]));
  for (const file of structureSets) {
    try {
      const { seriesUids, frameUid } = subjectOf(file.name, file.read());
      const named = seriesUids.flatMap((uid) => byUid.get(uid) ?? []);
      const fitting = named.length > 0 ? named : (byFrame.get(frameUid) ?? []);
      if (fitting.length === 1) paired.get(fitting[0])?.push(file);
      else
        skip(
          file,
          fitting.length === 0 ? 'its CT is not in the archive' : 'it does not say which of several CTs it is for',
        );
    } catch (error) {
      skip(file, explain(error));
    }
  }
  return paired;
}

export function discoverDicom(root: string, files: readonly InputFile[], mapping: Mapping): Discovery {
  const found = catalogue(files);
  const { candidates, skipped }: Discovery = { candidates: [], skipped: [] };
  const skip = (file: InputFile, reason: string): void =>
    void skipped.push({ name: relative(root, file.name), reason });
  for (const { file, error } of found.faults) skip(file, explain(error));
  const folderOf = (file: InputFile): string => relative(root, dirname(file.name)).replaceAll('\\', '/');
  const sharing = groupBy(found.series, ({ slices }) => folderOf(slices[0].file));
  const faultsIn = groupBy(found.faults, ({ file }) => folderOf(file));
  for (const [listing, structureSets] of pairUp(found, skip)) {
    const folder = folderOf(listing.slices[0].file);
    const name = folder && sharing.get(folder)?.length === 1 ? folder : `${folder}#${listing.seriesUid}`;
    const { PatientID, PatientName, StudyInstanceUID } = listing.shared;
    if (structureSets.length === 0) skipped.push({ name, reason: 'no RTSTRUCT refers to this CT' });
    else
      candidates.push({
        name,
        patient: PatientID || PatientName || StudyInstanceUID,
        weight: 1,
        read() {
          checkWhole(listing, { ...found, faults: faultsIn.get(folder) ?? [] });
          return readCase(listing, structureSets, mapping);
        },
      });
  }
  return { candidates, skipped };
}
