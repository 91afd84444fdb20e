"""Random changes of anatomy, as the points at which a patch is read."""

import math
from collections.abc import Sequence
from functools import cache
from random import random, uniform

import torch
from torch import Tensor

from samples import XYZ, Organ

LATTICE_STEP = 4
# The most by which an organ is shrunk or swollen, as the logarithm of its scale.
SWELLING = {"Prostate": 0.25, "Bladder": 0.4, "Rectum": 0.35, "Femur": 0.08}


@cache
def interpolation(source: int, target: int) -> Tensor:
    return (1 - (torch.linspace(0, source - 1, target)[:, None] - torch.arange(source)).abs()).clamp(min=0)


def enlarge(field: Tensor, shape: Sequence[int]) -> Tensor:
    """Interpolates channel, depth, height, width up to `shape`. Matrix products are many times faster than torch's."""
    z, y, x = map(interpolation, field.shape[1:], shape)
    return (z @ (y @ field @ x.T).flatten(2)).view(-1, *shape)


def smooth_noise(channels: int, shape: Sequence[int], extent_mm: Sequence[float], grain_mm: float) -> Tensor:
    return enlarge(torch.randn(channels, *(math.ceil(mm / grain_mm) + 1 for mm in extent_mm)), shape)


def rotation(degrees: Sequence[float]) -> Tensor:
    x, y, z = (math.radians(uniform(-most, most)) for most in degrees)
    return torch.linalg.matrix_exp(torch.tensor([[0, -z, y], [z, 0, -x], [-y, x, 0]]))  # type: ignore[no-any-return]


def swell(points: Tensor, organ: Organ) -> Tensor:
    """Grows or shrinks an organ and pushes its surroundings aside. A bladder fills upwards from its base."""
    centre, radii = (organ.low + organ.high).view(XYZ) / 2, (organ.high - organ.low).view(XYZ) / 2 + 6
    offset = points - centre
    reach = torch.exp(-0.3 * ((offset / radii) ** 2).sum(0))
    amount = SWELLING[organ.kind] * (uniform(-1, 1) + 0.4 * torch.empty(XYZ).uniform_(-1, 1))
    if organ.kind == "Bladder":
        offset[2] += 0.6 * radii[2]
    if organ.kind == "Rectum":
        amount[2] *= 0.4
    return points - reach * offset * (1 - torch.exp(-amount)).clamp(-0.5, 0.4)


def warped_points(
    centre: Tensor, shape: Sequence[int], spacing_mm: Sequence[float], organs: Sequence[Organ], mirror: bool
) -> Tensor:
    """A patch of `shape` voxels around `centre`, turned, scaled, bent and perhaps mirrored. Both are depth first."""
    extent = [(n - 1) * mm for n, mm in zip(shape, spacing_mm, strict=True)]
    lattice = [math.ceil(n / LATTICE_STEP) + 1 for n in shape]
    z, y, x = torch.meshgrid(
        *(torch.linspace(-mm / 2, mm / 2, n) for mm, n in zip(extent, lattice, strict=True)), indexing="ij"
    )
    scale = torch.exp(uniform(-0.14, 0.14) + torch.empty(3).uniform_(-0.12, 0.12))
    points = torch.tensordot(rotation([15, 8, 12]) * scale, torch.stack([-x if mirror else x, y, z]), 1)
    points += centre.view(XYZ)
    for grain_mm, most_mm in ((70, 6), (25, 2.2)):
        points += uniform(0, most_mm) * smooth_noise(3, lattice, extent, grain_mm)
    for organ in organs:
        if random() < 0.7:
            points = swell(points, organ)
    return enlarge(points, shape)
