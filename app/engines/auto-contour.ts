import { InputError } from '../errors';
import type { Box } from '../imaging/grid';
import type { Scan } from '../imaging/scan';
import { ORGANS, standardStructure, isFemur, type Organ } from '../structures/organs';
import { boxOfSlices, type Slices, type Structure } from '../structures/structure';
import type { Engine, Progress } from './engine';
import { bodyOutline } from './external';
import type { Field } from './forest/field';

export interface AutoContours {
  readonly structures: Structure[];
  readonly regions: Partial<Record<Organ, Box>>;
  readonly fields: Partial<Record<Organ, readonly Field[]>>;
  readonly warnings: string[];
}

function warningsFor(organ: Organ, slices: Slices, scan: Scan): string[] {
  if (slices.size === 0) return [`${organ} was not found and is empty. Draw it by hand.`];
  const isCut = slices.has(scan.grid.z.length - 1) || (slices.has(0) && !isFemur(organ));
  return isCut ? [`${organ} reaches the end of the scan and may be cut short.`] : [];
}

/** The five organs and the body outline. `sex` is DICOM's Patient's Sex, or empty. */
export async function autoContour(
  name: string,
  scan: Scan,
  sex: string,
  engine: Engine,
  progress: Progress,
): Promise<AutoContours> {
  progress(0, 'Outlining the body');
  const external = bodyOutline(scan);
  const body = boxOfSlices(external, scan.grid);
  const organs = ORGANS.filter((organ) => organ !== 'Prostate' || sex !== 'F');
  const found = body && (await engine.contour(scan, body, organs, progress));
  if (!found) throw new InputError(`${name}: found no pelvis in this scan. Open a pelvic CT that includes the hips.`);

  const warnings = [...found].flatMap(([organ, { slices }]) => warningsFor(organ, slices, scan));
  if (sex === 'F')
    warnings.unshift('The patient is female, so no prostate was drawn. The model was trained on male pelvises.');
  else if (sex !== 'M') warnings.unshift("The patient's sex is not stated and was taken as male.");
  return {
    structures: [
      ...[...found].map(([organ, { slices }]) => standardStructure(organ, slices, engine.description)),
      standardStructure('External', external, engine.description),
    ],
    regions: Object.fromEntries([...found].map(([organ, { region }]) => [organ, region])),
    fields: Object.fromEntries([...found].flatMap(([organ, { fields }]) => (fields ? [[organ, fields]] : []))),
    warnings,
  };
}
