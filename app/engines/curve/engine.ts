import { componentAbove, findComponents, maskOf } from '../../imaging/components';
import { type Grid, type Volume } from '../../imaging/grid';
import type { Organ } from '../../structures/organs';
import type { Slices } from '../../structures/structure';
import { solidOutline } from '../../structures/tidy';
import { traceVolume } from '../../structures/trace';
import type { Engine, Network, OrganResult } from '../engine';
import { segmentCoarsely } from './coarse';
import { segmentFinely } from './fine';
import type { Manifest, NetworkName } from './manifest';
import { classOf } from './plan';
import { proposeRegions } from './proposal';
import { winningMargin, type Vote } from './voting';

const COARSE_PROGRESS = [0.15, 0.4];
const LEAST_ORGAN_CC = 2;

/** The outlines of the largest piece, down to `lengthMm` below its top. */
function traceOrgan(margin: Volume<Float32Array>, scanGrid: Grid, lengthMm: number): Slices {
  const { grid, data } = margin;
  const piece = findComponents(margin, 0).at(0);
  if (!piece || piece.cc < LEAST_ORGAN_CC) return new Map();
  const kept = maskOf([componentAbove(piece, grid, piece.box.max[2] - lengthMm)], grid).data;
  for (let i = 0; i < data.length; i++) if (!kept[i] && data[i] > 0) data[i] = -data[i];
  return traceVolume(margin, 0, scanGrid, solidOutline);
}

/** He et al. 2018, "Pelvic organ segmentation using distinctive curve guided fully convolutional networks". */
export function curveEngine(
  { plan, referenceOffsetsMm, version }: Manifest,
  networks: Record<NetworkName, Network>,
): Engine {
  const [coarseStart, fineStart] = COARSE_PROGRESS;
  return {
    description: `Trigone curve engine, model ${version}`,
    async contour(scan, body, organs, progress) {
      const maps = await segmentCoarsely(scan, body, plan, networks.coarse, (fraction, step) => {
        progress(coarseStart + fraction * (fineStart - coarseStart), step);
      });
      const regions = proposeRegions(maps, plan, referenceOffsetsMm);
      if (!regions) return undefined;

      const votes = new Map<Organ, Vote>();
      for (const [index, organ] of organs.entries()) {
        const [region, kind] = [regions.get(organ), classOf(organ)];
        const onProgress = (fraction: number): void => {
          progress(fineStart + ((1 - fineStart) * (index + fraction)) / organs.length, `Drawing ${organ}`);
        };
        const probability =
          region && (await segmentFinely(region, { scan, maps, plan, kind, network: networks[kind], onProgress }));
        if (probability) votes.set(organ, { probability, weight: plan.votingWeights[kind] });
      }

      const resultFor = (organ: Organ): OrganResult => {
        const vote = votes.get(organ);
        if (!vote) return { slices: new Map() };
        const margin = winningMargin(
          vote,
          [...votes.values()].filter((other) => other !== vote),
          plan.threshold,
        );
        const lengthMm = classOf(organ) === 'Femur' ? plan.femurLengthMm : Infinity;
        return { slices: traceOrgan(margin, scan.grid, lengthMm), region: regions.get(organ) };
      };
      return new Map(organs.map((organ) => [organ, resultFor(organ)]));
    },
  };
}
