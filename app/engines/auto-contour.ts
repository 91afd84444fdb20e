import { toRoi } from '../editing/roi';
import { NoPelvisError } from '../errors';
import { boxCentre, nearestIndex, type Box, type Grid } from '../imaging/grid';
import type { Scan } from '../imaging/scan';
import { withoutStreaks } from '../imaging/streaks';
import { withThickSlices } from '../imaging/thick-slices';
import { runChecks, type Finding } from '../review/checks';
import type { Doubt } from '../review/doubt';
import { LEAST_PROSTHESIS_CC, METAL_HU, findMetal, type Metal } from '../review/metal';
import { contains } from '../structures/loop';
import { ORGANS, standardStructure, type Organ } from '../structures/organs';
import { boxOfSlices, type Slices, type Structure } from '../structures/structure';
import { progressWithin, type Engine, type OrganResult, type Progress } from './engine';
import { bodyOutline } from './external';
import type { Field } from './forest/field';

export interface AutoJob {
  /** Names the scan in an error. */
  readonly name: string;
  readonly scan: Scan;
  /** DICOM's Patient's Sex, or empty. */
  readonly sex: string;
  /** By default all five. */
  readonly organs?: readonly Organ[];
  /** The scan's metal, where it has been found already. */
  readonly metal?: readonly Metal[];
}

export interface AutoContours {
  readonly structures: Structure[];
  readonly regions: Partial<Record<Organ, Box>>;
  readonly fields: Partial<Record<Organ, readonly Field[]>>;
  readonly doubts: Partial<Record<Organ, Doubt>>;
  /** What was assumed of the patient. */
  readonly notices: string[];
  readonly findings: Finding[];
}

const BODY_PROGRESS = 0.1;

function noticesFor(sex: string, wanted: readonly Organ[]): string[] {
  if (sex === 'F') return ['The patient is female, so no prostate was drawn. The model was trained on male pelvises.'];
  return sex !== 'M' && wanted.includes('Prostate') ? ["The patient's sex is not stated and was taken as male."] : [];
}

/** The large pieces inside the patient, as against the couch's rails. */
function implantsAmong(metal: readonly Metal[], external: Slices, grid: Grid): Box[] {
  return metal.flatMap(({ cc, box }) => {
    const [x, y, z] = boxCentre(box);
    return cc >= LEAST_PROSTHESIS_CC && contains(external.get(nearestIndex(grid.z, z)) ?? [], [x, y]) ? [box] : [];
  });
}

/** The organs and the body outline. An organ that is not found is there, and empty. */
export async function autoContour(
  { name, scan, sex, organs: wanted = ORGANS, metal = findMetal(scan) }: AutoJob,
  engine: Engine,
  progress: Progress,
): Promise<AutoContours> {
  progress(0, 'Outlining the body');
  const [thick, drawnOn] = [withThickSlices(scan), scan.grid];
  const external = bodyOutline(thick, drawnOn);
  const body = boxOfSlices(external, scan.grid);
  const organs = ORGANS.filter((organ) => wanted.includes(organ) && (organ !== 'Prostate' || sex !== 'F'));
  const cleaned = withoutStreaks(thick, implantsAmong(metal, external, scan.grid), METAL_HU);
  const engineProgress = progressWithin(progress, BODY_PROGRESS, 1);
  const found = body && (await engine.contour({ scan: cleaned, drawnOn, body, organs, progress: engineProgress }));
  if (!found)
    throw new NoPelvisError(`${name}: found no pelvis in this scan. Open a pelvic CT that includes the hips.`);

  const structures = [
    ...organs.map((organ) => standardStructure(organ, found.get(organ)?.slices ?? new Map(), engine.description)),
    standardStructure('External', external, engine.description),
  ];
  const each = <Key extends keyof OrganResult>(key: Key): Partial<Record<Organ, NonNullable<OrganResult[Key]>>> =>
    Object.fromEntries([...found].flatMap(([organ, result]) => (result[key] ? [[organ, result[key]]] : [])));
  return {
    structures,
    regions: each('region'),
    fields: each('fields'),
    doubts: each('doubt'),
    notices: noticesFor(sex, wanted),
    findings: runChecks({ rois: structures.map(toRoi), grid: scan.grid, metal }),
  };
}
