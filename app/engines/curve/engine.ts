import { findComponents, maskOf } from '../../imaging/components';
import type { Box, Volume } from '../../imaging/grid';
import { withFemurCut } from '../../structures/femur-cut';
import { isFemur, type Organ } from '../../structures/organs';
import { solidOutline } from '../../structures/tidy';
import { traceVolume } from '../../structures/trace';
import { doubtOf } from '../../review/doubt';
import { progressWithin, type ContourJob, type Engine, type Network, type OrganResult } from '../engine';
import { segmentCoarsely } from './coarse';
import { segmentFinely, type FineResult } from './fine';
import type { Manifest, NetworkName } from './manifest';
import { classOf } from './plan';
import { proposeRegions } from './proposal';
import { winningMargin, type Vote } from './voting';

export interface CurveModel {
  readonly manifest: Manifest;
  readonly networks: Record<NetworkName, Network>;
}

/** What the networks make of one organ. */
export interface Finding extends FineResult {
  readonly region: Box;
  /** Positive in the organ's largest piece, and nowhere else. */
  readonly margin: Volume<Float32Array>;
  /** Bounds that piece. */
  readonly box: Box;
}

const COARSE_PROGRESS = 0.3;
const LEAST_ORGAN_CC = 2;

function largestPieceOf(margin: Volume<Float32Array>): Pick<Finding, 'margin' | 'box'> | undefined {
  const piece = findComponents(margin, 0).at(0);
  if (!piece || piece.cc < LEAST_ORGAN_CC) return undefined;
  const [kept, data] = [maskOf([piece], margin.grid).data, margin.data.slice()];
  for (let i = 0; i < data.length; i++) if (data[i] > 0 && !kept[i]) data[i] = -data[i];
  return { margin: { ...margin, data }, box: piece.box };
}

/** Both stages and the vote. An organ that is not found has no entry, and a scan without a pelvis gives nothing. */
export async function findOrgans(
  { manifest: { plan, referenceOffsetsMm }, networks }: CurveModel,
  { scan, body, organs, progress }: ContourJob,
): Promise<Map<Organ, Finding> | undefined> {
  const maps = await segmentCoarsely(scan, body, plan, networks.coarse, progressWithin(progress, 0, COARSE_PROGRESS));
  const regions = proposeRegions(maps, plan, referenceOffsetsMm);
  if (!regions) return undefined;

  const fineProgress = progressWithin(progress, COARSE_PROGRESS, 1);
  const votes: (Vote & FineResult & { organ: Organ; region: Box })[] = [];
  for (const [index, organ] of organs.entries()) {
    const [region, kind] = [regions.get(organ), classOf(organ)];
    const onProgress = (fraction: number): void => fineProgress((index + fraction) / organs.length, `Drawing ${organ}`);
    const fine =
      region && (await segmentFinely(region, { scan, maps, plan, kind, network: networks[kind], onProgress }));
    if (fine) votes.push({ ...fine, organ, region, weight: plan.votingWeights[kind] });
  }
  return new Map(
    votes.flatMap((vote) => {
      const rivals = votes.filter((other) => other !== vote);
      const threshold = (isFemur(vote.organ) ? plan.femurThreshold : undefined) ?? plan.threshold;
      const piece = largestPieceOf(winningMargin(vote, rivals, threshold));
      return piece ? [[vote.organ, { ...vote, ...piece }]] : [];
    }),
  );
}

/** He et al. 2018, "Pelvic organ segmentation using distinctive curve guided fully convolutional networks". */
export function curveEngine(model: CurveModel): Engine {
  const { version, plan } = model.manifest;
  return {
    description: `Trigone curve engine, model ${version}`,
    async contour(job) {
      const [findings, grid] = [await findOrgans(model, job), job.drawnOn];
      const resultFor = (organ: Organ, { margin, region, opinions }: Finding): OrganResult => {
        const whole = traceVolume(margin, 0, grid, solidOutline);
        const slices = withFemurCut(organ, whole, grid.z, plan.femurLengthMm);
        return { slices, region, doubt: doubtOf(organ, slices, whole, opinions, grid) };
      };
      return findings && new Map([...findings].map(([organ, finding]) => [organ, resultFor(organ, finding)]));
    },
  };
}
