"""Random changes of appearance, in Hounsfield units. An image is depth, height, width; masks lead with the class."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import choice, random, uniform

import torch
from torch import Tensor

from warps import smooth_noise

PROSTATE, BLADDER, RECTUM, FEMUR = range(4)


@cache
def box_filter(size: int, reach: int) -> Tensor:
    return torch.ones(size, size).triu(-reach).tril(reach) / (2 * reach + 1)


@dataclass
class Patch:
    image: Tensor
    masks: Tensor
    spacing_mm: Sequence[float]

    def noise(self, grain_mm: float) -> Tensor:
        extent = [n * mm for n, mm in zip(self.image.shape, self.spacing_mm, strict=True)]
        return smooth_noise(1, self.image.shape, extent, grain_mm)[0]

    def blurred(self, kind: int, reach_mm: float) -> Tensor:
        reach = max(1, round(reach_mm / self.spacing_mm[2]))
        _, height, width = self.image.shape
        return box_filter(height, reach) @ self.masks[kind] @ box_filter(width, reach)

    def core(self, kind: int, wall_mm: float) -> Tensor:
        """The organ without a wall of about this thickness."""
        return ((self.blurred(kind, wall_mm) - 0.7) / 0.25).clamp(0, 1)

    def paint(self, where: Tensor, hounsfield: Tensor | float) -> None:
        self.image += where * (hounsfield - self.image)


def change_bladder(patch: Patch) -> None:
    if random() < 0.22:
        # Contrast is heavier than urine, so it often lies as a layer at the back.
        rows = torch.linspace(0, 1, patch.image.shape[1])[:, None]
        layer = torch.sigmoid((rows - uniform(0.2, 0.6)) * 40) if random() < 0.4 else 1
        patch.image += patch.core(BLADDER, 2) * layer * choice([uniform(30, 150), uniform(150, 700)])
    elif random() < 0.5:
        patch.image += patch.core(BLADDER, 2.5) * uniform(-12, 22)


def change_rectum(patch: Patch) -> None:
    if random() < 0.5:
        gas = ((uniform(-40, 10) - patch.image) / 30).clamp(0, 1) * (2 * patch.masks[RECTUM]).clamp(0, 1)
        patch.paint(gas, uniform(10, 45) + uniform(4, 22) * patch.noise(5))
    if random() < 0.3:
        pockets = ((patch.noise(uniform(6, 30)) - uniform(-0.4, 0.9)) * 4).clamp(0, 1)
        patch.paint(pockets * patch.core(RECTUM, 4), -950 if random() < 0.85 else uniform(150, 600))


def change_bowel(patch: Patch) -> None:
    """Fills the gas outside the organs, so that gas alone does not mark bowel."""
    if random() < 0.25:
        is_gas = patch.image < -170
        enclosed = (~is_gas).cumsum(1).bool() & (~is_gas).flip(1).cumsum(1).bool().flip(1)
        patch.paint((is_gas & enclosed) * (1 - patch.masks[RECTUM]), uniform(0, 40))


def add_markers(patch: Patch) -> None:
    """Fiducials, seeds and calcifications."""
    if random() < 0.3:
        spots = (patch.noise(3.5) - uniform(1.5, 2.1)).clamp(0, 1)
        patch.image += spots * (patch.masks[PROSTATE] > 0.9) * uniform(300, 4000)


def add_catheter(patch: Patch) -> None:
    """A tube up the middle of the prostate and into the bladder."""
    if random() < 0.06 and patch.masks[PROSTATE].sum() > 10:
        shadow = patch.masks[PROSTATE].sum(0)
        rows, columns = (torch.arange(float(n)) * patch.spacing_mm[2] for n in shadow.shape)
        row, column = rows @ shadow.sum(1) / shadow.sum(), columns @ shadow.sum(0) / shadow.sum()
        radius = torch.hypot(rows[:, None] - row + uniform(0, 8), columns - column)
        inside = (patch.masks[PROSTATE] + patch.masks[BLADDER]).clamp(0, 1)
        patch.paint((uniform(2.5, 4) - radius).clamp(0, 1) * inside, choice([-300, 150, 700]))


def add_spacer(patch: Patch) -> None:
    """Gel, plain or iodinated, in the gap between the prostate and the rectum."""
    if random() < 0.08:
        between = patch.blurred(PROSTATE, 8) * patch.blurred(RECTUM, 8)
        patch.paint((between * 60).clamp(0, 1) * (1 - patch.masks.sum(0)).clamp(0, 1), choice([15, uniform(80, 200)]))


def repaint_organs(patch: Patch) -> None:
    """Gives each soft organ its own density, so that shape and place count for more than one scanner's values."""
    if random() < 0.2:
        for kind in (PROSTATE, BLADDER, RECTUM):
            patch.image += patch.blurred(kind, 2) * uniform(-15, 15)


def enhance(patch: Patch) -> None:
    """Contrast in the blood brightens the gland and the bowel's wall."""
    if random() < 0.15:
        tissue = (patch.image / 30).clamp(0, 1)
        patch.image += tissue * (
            patch.blurred(PROSTATE, 2) * uniform(0, 45) + patch.blurred(RECTUM, 2) * uniform(0, 60)
        )


def add_hip_metal(patch: Patch) -> None:
    if random() < 0.12:
        depth, height, width = patch.image.shape
        extent = [depth * patch.spacing_mm[0] / 3, height * patch.spacing_mm[1], 12]
        streaks = smooth_noise(1, patch.image.shape, extent, choice([4, 9]))[0] - 0.3
        patch.image += streaks * (patch.noise(90) + 0.5).clamp(0, 1) * uniform(20, 160)
        side = (torch.arange(width) < width / 2) == (random() < 0.5)
        patch.paint(patch.core(FEMUR, 6) * side, 3000)


def change_scanner(patch: Patch, most_noise: float) -> None:
    image = patch.image
    image += (image - 150).clamp(min=0) * uniform(-0.35, 0.35)
    image += image.clamp(-150, 150) * uniform(-0.2, 0.2) + uniform(-14, 14) + uniform(0, 9) * patch.noise(60)
    for dimension, chance, most in ((0, 0.25, 0.3), (1, 0.25, 0.3), (2, 0.25, 0.3)):
        if random() < chance and image.shape[dimension] > 2:
            rows = image.movedim(dimension, 0)
            rows[1:-1] += uniform(-0.1, most) * (rows[2:] + rows[:-2] - 2 * rows[1:-1])
    if random() < 0.7:
        image += most_noise * random() ** 2 * choice([torch.randn_like(image), 1.5 * patch.noise(2.5)])


CHANGES = (
    repaint_organs,
    enhance,
    change_bladder,
    change_rectum,
    change_bowel,
    add_markers,
    add_catheter,
    add_spacer,
    add_hip_metal,
)


def vary_appearance(patch: Patch, is_clipped: bool, most_noise: float) -> Tensor:
    clip = random() < (0.3 if is_clipped else 0.12)
    if is_clipped and not clip:
        # Gives bone and gas back some of the range that the stored scan lost.
        patch.image += (patch.image - 170).clamp(min=0) * uniform(2, 8) - (-140 - patch.image).clamp(min=0) * 40
    for change in CHANGES:
        change(patch)
    change_scanner(patch, most_noise)
    return patch.image.clamp(-160, 240) if clip else patch.image
