import { dirname } from 'node:path';
import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import type { OpenCase, SeriesChoice } from '../../app/contract/messages';
import { catalogue, chooseSeries } from '../../app/dicom/catalogue';
import { assembleSeries } from '../../app/dicom/series';
import { samplePatient } from '../../app/training/synthetic/sample-patient';
import { listInputFiles } from '../files/input-files';
import { isNiftiPath, openInput, readStructureFile, structuresBeside, type OpenedInput } from '../files/open-input';
import { saveStructures } from '../files/structure-output';

export interface Opened extends Pick<OpenCase, 'name' | 'structureSets' | 'warnings'> {
  readonly input: OpenedInput;
}

const tasks = {
  open(paths: readonly string[], seriesUid?: string): Opened | { choices: SeriesChoice[] } {
    const name = paths.length > 1 ? dirname(paths[0]) : paths[0];
    if (isNiftiPath(name)) return { name, input: openInput(name), structureSets: [], warnings: [] };
    const found = catalogue(paths.flatMap(listInputFiles));
    if (found.series.length > 1 && seriesUid === undefined) {
      const choices = found.series.map(({ seriesUid: uid, shared, description, slices }) => ({
        seriesUid: uid,
        label: [shared.PatientName, shared.PatientID, shared.StudyDate, description, `${slices.length} slices`]
          .filter(Boolean)
          .join(' · '),
      }));
      return { choices };
    }
    const input = { format: 'dicom' as const, ...assembleSeries(chooseSeries(name, found, seriesUid)) };
    const beside = structuresBeside({ ...input, structureSets: found.structureSets });
    return { name, input, structureSets: beside.found, warnings: [...input.warnings, ...beside.refusals] };
  },

  openSample(): Opened {
    const { scan, identity } = samplePatient();
    return {
      name: 'The sample patient',
      input: { format: 'dicom', scan, identity, warnings: [] },
      structureSets: [],
      warnings: [],
    };
  },

  readStructureFile,
  saveStructures,
};

export type FileTasks = typeof tasks;

if (parentPort) expose(tasks, nodeEndpoint(parentPort));
