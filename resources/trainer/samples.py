"""The prepared samples, mapped from disk. Vectors are x, y, z in millimetres from the first voxel."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from plan import read_json

# The shape in which a vector broadcasts over points, which are arrays of xyz, depth, height, width.
XYZ = (3, 1, 1, 1)


@dataclass
class Organ:
    kind: str
    low: Tensor
    high: Tensor


@dataclass
class Sample:
    stage: str
    weight: float
    spacing: Tensor
    size: Tensor
    known: NDArray[np.float32]
    organs: list[Organ]
    is_clipped: bool
    stem: Path

    @cached_property
    def image(self) -> NDArray[np.int16]:
        return np.asarray(np.memmap(f"{self.stem}.image", np.int16, "r")).reshape(1, -1)

    @cached_property
    def targets(self) -> NDArray[np.uint8]:
        return np.asarray(np.memmap(f"{self.stem}.targets", np.uint8, "r")).reshape(-1, self.image.size)

    @property
    def extent(self) -> Tensor:
        return (self.size - 1) * self.spacing


class Probe:
    """Reads a sample at an array of points. Points beyond the sample repeat its edge."""

    def __init__(self, sample: Sample, points: Tensor) -> None:
        self.sample = sample
        last = (sample.size - 1).view(XYZ)
        index = points / sample.spacing.view(XYZ)
        held = index.clamp(torch.zeros_like(last), last - 0.001)
        self.covered = ((index - held).abs().amax(0) < 1).float()
        below = held.int()
        self.fraction = held - below
        self.strides = [1, int(sample.size[0]), int(sample.size[0] * sample.size[1])]
        self.below = self._flat(below)
        self.nearest_index = (held + 0.5).int()

    def _flat(self, index: Tensor) -> NDArray[np.int64]:
        return (index[0] + index[1] * self.strides[1] + index[2] * self.strides[2]).long().numpy()

    def linear(self, channels: NDArray[np.int16 | np.uint8]) -> Tensor:
        def along(axis: int, offset: int) -> Tensor:
            if axis < 0:
                return torch.from_numpy(np.stack([channel[offset:].take(self.below) for channel in channels])).float()
            return along(axis - 1, offset).lerp_(along(axis - 1, offset + self.strides[axis]), self.fraction[axis])

        return along(2, 0)

    def nearest(self, channels: NDArray[np.uint8]) -> Tensor:
        return torch.from_numpy(channels.take(self._flat(self.nearest_index), 1)).float()

    def known(self) -> Tensor:
        """Per class, 1 where its mask is known."""
        return torch.from_numpy(self.sample.known.take(self.nearest_index[2].numpy(), 1))


def read_samples(folder: Path) -> list[Sample]:
    return [
        Sample(
            stage=header["stage"],
            weight=header["weight"],
            spacing=torch.tensor(header["spacing_mm"]).float(),
            size=torch.tensor(header["size"]).float(),
            known=np.array(header["known"], np.float32),
            organs=[
                Organ(organ["kind"], torch.tensor(organ["min_mm"]).float(), torch.tensor(organ["max_mm"]).float())
                for organ in header["organs"]
            ],
            is_clipped=header["is_clipped"],
            stem=folder / "samples" / header["name"],
        )
        for header in read_json(folder / "samples.json")
    ]
