import { clamp } from '../../collections';
import { coveringGrid, planeSize, voxelCount, type Box, type Volume } from '../../imaging/grid';
import { resample } from '../../imaging/resample';
import type { Scan } from '../../imaging/scan';
import type { Network, Progress } from '../engine';
import { CLASSES, type OrganClass, type Plan } from './plan';

export type CoarseMaps = Record<OrganClass | 'Background', Volume<Float32Array>>;

const OUTPUTS = ['Background', ...CLASSES] as const;
/** Bounds the memory of one run, and the wait after a cancel. A longer scan is cut into overlapping slabs. */
const SLAB_VOXELS = 2_000_000;
const SLAB_OVERLAP = 16;

/** Stage 1 (He 2018, III-A1): every class's probability over the down-sampled body. */
export async function segmentCoarsely(
  scan: Scan,
  body: Box,
  plan: Plan,
  network: Network,
  progress: Progress,
): Promise<CoarseMaps> {
  const multiple = 2 ** plan.coarse.widths.length;
  const image = resample(scan, coveringGrid(body, plan.coarse.spacingMm, multiple));
  const { grid } = image;
  const [size, depth] = [planeSize(grid), grid.z.length];
  const slab = Math.min(depth, Math.ceil(Math.max(SLAB_VOXELS / size, 4 * SLAB_OVERLAP) / multiple) * multiple);
  const maps = OUTPUTS.map(() => ({ grid, data: new Float32Array(voxelCount(grid)) }));
  for (let done = 0; done < depth;) {
    progress(done / depth, 'Finding the organs');
    const start = clamp(done - SLAB_OVERLAP, 0, depth - slab);
    const end = start + slab === depth ? depth : start + slab - SLAB_OVERLAP;
    const data = image.data.subarray(start * size, (start + slab) * size);
    const [output] = await network({ hounsfield: { shape: [1, 1, slab, grid.y.length, grid.x.length], data } });
    maps.forEach((map, c) => {
      map.data.set(output.subarray((c * slab + done - start) * size, (c * slab + end - start) * size), done * size);
    });
    done = end;
  }
  return Object.fromEntries(OUTPUTS.map((name, c) => [name, maps[c]])) as CoarseMaps;
}
