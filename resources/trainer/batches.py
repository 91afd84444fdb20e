"""Draws augmented training patches from the samples."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import choices, gauss, random, uniform

import torch
from torch import Tensor

from appearance import Patch, vary_appearance
from plan import CURVES, Plan
from samples import XYZ, Organ, Probe, Sample
from warps import enlarge, smooth_noise, warped_points

Tensors = tuple[Tensor, ...]
MIRRORED_CURVES = [CURVES.index(curve) for curve in ("front", "back", "right", "left", "centre")]
# A patient has two femurs, and bone is soon learned.
DRAWN = {"Femur": 0.3}


def point_in(low: Tensor, high: Tensor) -> Tensor:
    return low + torch.rand(3) * (high - low)


def coarse_patch(sample: Sample, plan: Plan) -> Tensors:
    """The image, the masks, where each is known, and which voxels lie within the scan."""
    shape, spacing = plan.coarse.patch[::-1], [plan.coarse.spacing_mm] * 3
    if random() < 0.78:
        (organ,) = choices(sample.organs, [DRAWN.get(organ.kind, 1) for organ in sample.organs])
        centre = point_in(organ.low - 20, organ.high + 20)
    else:
        centre = point_in(sample.extent * torch.tensor([0.15, 0.2, 0]), sample.extent * torch.tensor([0.85, 0.8, 1]))
    half = torch.minimum(torch.tensor(plan.coarse.patch) * spacing[0] * 0.35, sample.extent / 2)
    centre = centre.clamp(half, sample.extent - half)
    probe = Probe(sample, warped_points(centre, shape, spacing, sample.organs, random() < 0.5))
    masks = probe.nearest(sample.targets) / 255
    image = vary_appearance(Patch(probe.linear(sample.image)[0], masks, spacing), sample.is_clipped, most_noise=20)
    return image[None], masks, probe.known(), probe.covered


def imitate_coarse_stage(sample: Sample, organ: Organ, plane: Tensor, kind: int, classes: int) -> Tensor:
    """This organ's and the others' probabilities, wrong as the coarse network is on a patient that it has not seen."""
    size = plane.shape[-1]
    # At 3 mm the hip joint's gap is lost, so the femur's network must learn to find it without help.
    is_femur = organ.kind == "Femur"
    error = 2.5 if random() < (0.5 if is_femur else 0.25) else 1
    centre = (organ.low + organ.high).view(XYZ) / 2
    points = centre + (plane[..., ::3, ::3] - centre) * torch.exp(error * 0.07 * (gauss(0, 1) + torch.randn(XYZ)))
    points += error * (torch.randn(3) * torch.tensor([1.5, 1.5, 3])).view(XYZ)
    points += error * 2.5 * smooth_noise(3, points.shape[1:], [0, size, size], 24)
    slab = points.repeat(1, 3, 1, 1)
    slab[2] += torch.tensor([-3, 0, 3]).view(3, 1, 1)
    masks = Probe(sample, slab).nearest(sample.targets[:classes]).mean(1) / 255
    others = masks.sum(0) - masks[kind]
    blurred = torch.nn.functional.avg_pool2d(torch.stack([masks[kind], others]), 3, 1, 1, count_include_pad=False)
    priors = torch.sigmoid(uniform(0.8, 2.5) * torch.logit(blurred.clamp(0, 1), 0.002) + gauss(0, 0.5))
    kept = torch.tensor([float(random() > (0.25 if is_femur else 0.1)), float(random() > 0.15)])[:, None, None]
    return enlarge(priors[:, None], (1, size, size))[:, 0] * kept


def fine_patch(sample: Sample, plan: Plan) -> Tensors:
    """The slices, the priors, the organ's class, and the middle slice's masks, curves and known pixels."""
    fine, (organ,), classes = plan.fine, sample.organs, len(plan.classes)
    kind, mirror = plan.classes.index(sample.stage), random() < 0.5
    shape, spacing = [fine.slices, fine.patch, fine.patch], [fine.slice_step_mm, fine.spacing_mm, fine.spacing_mm]
    margin = torch.tensor([10, 10, 15] if random() < 0.2 else [-12, -12, 5])
    centre = point_in(organ.low - margin, organ.high + margin).clamp(torch.zeros(3), sample.extent)
    points = warped_points(centre, shape, spacing, sample.organs, mirror)
    middle = fine.slices // 2
    plane = points[:, middle : middle + 1]
    slab, centre_probe = Probe(sample, points), Probe(sample, plane)
    patch = Patch(slab.linear(sample.image)[0], slab.nearest(sample.targets[:classes]) / 255, spacing)
    curves = centre_probe.nearest(sample.targets[classes:])[:, 0] / 255
    return (
        vary_appearance(patch, sample.is_clipped, most_noise=35),
        imitate_coarse_stage(sample, organ, plane, kind, classes),
        torch.tensor(kind),
        centre_probe.linear(sample.targets[:classes])[:, 0] / 255,
        curves[MIRRORED_CURVES] if mirror else curves,
        centre_probe.known()[:, 0] * centre_probe.covered,
    )


def draw_batch(samples: Sequence[Sample], size: int, plan: Plan, patch: Callable[[Sample, Plan], Tensors]) -> Tensors:
    drawn = choices(samples, [sample.weight * DRAWN.get(sample.stage, 1) for sample in samples], k=size)
    # A copy maps its files for one patch only, so memory and open files do not grow with the archive.
    patches = [patch(replace(sample), plan) for sample in drawn]
    return tuple(torch.stack(parts) for parts in zip(*patches, strict=True))
