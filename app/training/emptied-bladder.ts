import { clamp } from '../collections';
import { componentOf, findComponents } from '../imaging/components';
import { DepthProbe, depthBelow } from '../imaging/depth';
import { coveringGrid, cropGrid, firstAtOrAbove, padBox } from '../imaging/grid';
import { resample } from '../imaging/resample';
import type { LabelledCase } from './labelled-case';
import { seededRandom } from './synthetic/random';

const LEAST_FULL_CC = 60;
const EMPTIED_CC = { least: 25, most: 65 };
/** A label may lie this far inside the bladder's wall. */
const SLACK_MM = 3.5;
const WALL = { mm: 5, hounsfield: 22 };
const FAT = { hounsfield: -92, noise: 28 };
const BONE_HU = 140;

/**
 * The patient with a nearly empty bladder: it shrinks towards its base, its wall thickens, and fat takes its place.
 * Planning scans mostly show a full one, and no warp empties it this far without bending the bones.
 */
export function withEmptiedBladder(source: LabelledCase, seed: number): LabelledCase | undefined {
  const [{ grid }, label, random] = [source.scan, source.labels.get('Bladder'), seededRandom(seed)];
  const body = label && findComponents(label.mask, 0).at(0);
  if (!label || !body || body.cc < LEAST_FULL_CC) return undefined;
  const { min, max } = body.box;
  const lowest = body.runs.filter(
    ({ row }) => grid.z[Math.floor(row / grid.y.length)] <= min[2] + (max[2] - min[2]) / 5,
  );
  const [baseX, baseY] = componentOf(lowest, grid).centroid;
  const share = Math.min(random(EMPTIED_CC.least, EMPTIED_CC.most) / body.cc, 0.5);
  const up = share ** random(0.1, 0.35);
  const [across, lean] = [Math.sqrt(share / up), random(0, 0.4)];
  const depths = new DepthProbe(depthBelow(resample(label.mask, coveringGrid(padBox(body.box, 10), 1.5)), 0.5));
  const others = [...source.labels.values()].filter((other) => other !== label).map(({ mask }) => mask.data);

  const [data, mask] = [source.scan.data.slice(), new Uint8Array(label.mask.data.length)];
  const around = cropGrid(grid, padBox(body.box, SLACK_MM + 2));
  for (const z of around.z) {
    for (const y of around.y) {
      let i =
        (firstAtOrAbove(grid.z, z) * grid.y.length + firstAtOrAbove(grid.y, y)) * grid.x.length +
        firstAtOrAbove(grid.x, around.x[0]) -
        1;
      for (const x of around.x) {
        i++;
        const [before, height] = [depths.depthAt(x, y, z), z - min[2]];
        if (before < -SLACK_MM || data[i] > BONE_HU || others.some((other) => other[i])) continue;
        const from = [
          baseX + (x - baseX) / across,
          baseY + (y + lean * height - baseY) / across,
          min[2] + height / up,
        ] as const;
        const after = Math.min(across * depths.depthAt(...from), before);
        mask[i] = Number(after > 0);
        const urine = data[i] + WALL.hounsfield * clamp(Math.min(WALL.mm - after, before - 2) / 2, 0, 1);
        const fat =
          FAT.hounsfield + 9 * Math.sin(x / 4 + z / 5) * Math.sin(y / 5) + FAT.noise * (random(0, 1) - random(0, 1));
        const vacated = clamp(0.5 - after / 2, 0, 1) * clamp((before + SLACK_MM) / 1.5, 0, 1);
        data[i] = urine + vacated * (Math.min(fat, urine) - urine);
      }
    }
  }
  return {
    ...source,
    name: `${source.name}-emptied`,
    weight: source.weight / 2,
    scan: { ...source.scan, data },
    labels: new Map(source.labels).set('Bladder', { ...label, mask: { grid, data: mask } }),
  };
}
