import { dirname } from 'node:path';
import type { OpenCase, SeriesChoice } from '../../app/contract/messages';
import { catalogue, chooseSeries, type SeriesListing } from '../../app/dicom/catalogue';
import { writeRtstruct } from '../../app/dicom/rtstruct-writer';
import { thumbnailOf } from '../../app/dicom/thumbnail';
import { SAMPLE_PATIENT_ID, samplePatient } from '../../app/training/synthetic/sample-patient';
import { decompressorFor } from '../files/codecs';
import { listInputFiles } from '../files/input-files';
import { isNiftiPath } from '../files/input-kinds';
import { openInput, readSeries, readStructureFile, structuresBeside } from '../files/open-input';
import { saveStructures } from '../files/structure-output';
import { importModel } from '../models/library';
import { caseOf, hasCase, loadCase, placed, type Case } from '../store/cases';
import { reportOf } from '../store/report';
import { exportApproved } from '../store/training-archive';
import { readWorklist } from '../store/worklist';
import { serveTasks } from './expose';

export interface Opened extends Pick<OpenCase, 'stored' | 'structureSets' | 'warnings'> {
  readonly opened: Case;
}

async function choiceOf(listing: SeriesListing): Promise<SeriesChoice> {
  const { seriesUid, shared, description, slices } = listing;
  const label = [shared.PatientName, shared.PatientID, shared.StudyDate, description, `${slices.length} slices`]
    .filter(Boolean)
    .join(' · ');
  // A series that cannot be shown says why when it is chosen.
  const thumbnail = await decompressorFor(listing)
    .then((decompress) => thumbnailOf(listing, decompress))
    .catch(() => undefined);
  return { seriesUid, label, thumbnail };
}

function openStored(store: string, id: string): Opened {
  const { opened, packed, warnings } = loadCase(store, id);
  return { opened, stored: packed, structureSets: [], warnings: [...warnings, ...opened.input.warnings] };
}

/** A CT that is already a case opens with its saved work. */
function withSavedWork(store: string, fresh: Case, { found, refusals }: ReturnType<typeof structuresBeside>): Opened {
  const opened = placed(store, fresh);
  if (!hasCase(store, opened.id))
    return { opened, structureSets: found, warnings: [...opened.input.warnings, ...refusals] };
  const saved = openStored(store, opened.id);
  if (saved.stored?.work.rois.length === 0)
    return { ...saved, structureSets: found, warnings: [...saved.warnings, ...refusals] };
  const notice =
    'This CT is on the worklist, and opens with the structures saved there. Those beside it can be imported.';
  return { ...saved, warnings: [...(found.length > 0 ? [notice] : []), ...saved.warnings, ...refusals] };
}

const tasks = {
  async open(
    store: string,
    paths: readonly string[],
    seriesUid?: string,
  ): Promise<Opened | { choices: SeriesChoice[] }> {
    const name = paths.length > 1 ? dirname(paths[0]) : paths[0];
    const found = catalogue(isNiftiPath(name) ? [] : listInputFiles(paths));
    if (found.series.length > 1 && seriesUid === undefined) {
      const choices: SeriesChoice[] = [];
      for (const listing of found.series) choices.push(await choiceOf(listing));
      return { choices };
    }
    const input = await (isNiftiPath(name) ? openInput(name) : readSeries(chooseSeries(name, found, seriesUid)));
    return withSavedWork(
      store,
      caseOf(name, input),
      structuresBeside({ ...input, structureSets: found.structureSets }),
    );
  },

  /** The one on the worklist, where there is one. */
  openSample(store: string): Opened {
    const kept = readWorklist(store).find(({ patientId, canOpen }) => patientId === SAMPLE_PATIENT_ID && canOpen);
    if (kept) return openStored(store, kept.id);
    const { scan, identity } = samplePatient();
    return {
      opened: caseOf('The sample patient', { format: 'dicom', scan, identity, warnings: [] }),
      structureSets: [],
      warnings: [],
    };
  },

  openStored,
  readStructureFile,
  saveStructures,
  writeRtstruct,
  reportOf,
  exportApproved,
  importModel,
};

export type FileTasks = typeof tasks;

serveTasks(tasks);
