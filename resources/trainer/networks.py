"""The networks of He 2018 (Fig. 4, Table I). They take Hounsfield units, so windowing is part of the exported graph."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from plan import CURVES, CoarsePlan, FinePlan, Window

PRIORS = 2  # the coarse stage's probability of this organ, and of any other


def windowed(hounsfield: Tensor, windows: Sequence[Window]) -> Tensor:
    return torch.cat([(hounsfield.clamp(low, high) - low) * (2 / (high - low)) - 1 for low, high in windows], 1)


def convolutions(dimensions: int, widths: Sequence[int], kernel: int = 3, stride: int = 1) -> nn.Sequential:
    """Convolution, batch norm and ReLU from each width to the next. `kernel` and `stride` apply to the first."""
    conv, norm = (nn.Conv2d, nn.BatchNorm2d) if dimensions == 2 else (nn.Conv3d, nn.BatchNorm3d)
    layers: list[nn.Module] = []
    for source, target in pairwise(widths):
        layers += [conv(source, target, kernel, stride, (kernel - 1) // 2, bias=False), norm(target), nn.ReLU(True)]
        kernel, stride = 3, 1
    return nn.Sequential(*layers)


class UNet2d(nn.Module):
    """Max pooling down, transposed convolutions up, skips concatenated. Returns the top-level features."""

    def __init__(self, inputs: int, widths: Sequence[int], depths: Sequence[int]) -> None:
        super().__init__()
        sources = [inputs, *widths[:-1]]
        self.down = nn.ModuleList(
            convolutions(2, [source] + [width] * depth)
            for source, width, depth in zip(sources, widths, depths, strict=True)
        )
        self.up = nn.ModuleList(nn.ConvTranspose2d(low, high, 2, 2) for high, low in pairwise(widths))
        self.merge = nn.ModuleList(convolutions(2, [2 * width, width]) for width in widths[:-1])

    def forward(self, x: Tensor) -> Tensor:
        skips = []
        for level, down in enumerate(self.down):
            x = down(nn.functional.max_pool2d(x, 2) if level else x)
            skips.append(x)
        for level in reversed(range(len(self.up))):
            x = self.merge[level](torch.cat([self.up[level](x), skips[level]], 1))
        return x


class CoarseNet(nn.Module):
    """A 3D U-Net whose strided stem and transposed head keep all of its work below the input's resolution."""

    def __init__(self, plan: CoarsePlan, windows: Sequence[Window], classes: int) -> None:
        super().__init__()
        widths = plan.widths
        self.windows = windows
        self.down = nn.ModuleList([convolutions(3, [len(windows), widths[0], widths[0]], 4, 2)])
        self.down.extend(convolutions(3, [high, low, low], 2, 2) for high, low in pairwise(widths))
        self.up = nn.ModuleList(nn.ConvTranspose3d(low, high, 2, 2) for high, low in pairwise(widths))
        self.merge = nn.ModuleList(convolutions(3, [width, width]) for width in widths[:-1])
        self.head = nn.ConvTranspose3d(widths[0], classes, 2, 2)

    def forward(self, hounsfield: Tensor) -> Tensor:
        x = windowed(hounsfield, self.windows)
        skips = [x := down(x) for down in self.down]
        for level in reversed(range(len(self.up))):
            x = self.merge[level](self.up[level](x) + skips[level])
        logits: Tensor = self.head(x)
        return logits


class CurveGuidedNet(nn.Module):
    """One organ's segmentation, curve and fusion sub-networks. A two-class softmax is written as one logit."""

    def __init__(self, plan: FinePlan, windows: Sequence[Window]) -> None:
        super().__init__()
        inputs = plan.slices * len(windows) + PRIORS
        self.windows = windows
        self.segmentation = UNet2d(inputs, plan.segmentation_widths, plan.segmentation_depths)
        self.segmentation_head = nn.Conv2d(plan.segmentation_widths[0], 1, 1)
        self.curve_scale = plan.curve_scale
        self.curve = UNet2d(inputs, plan.curve_widths, plan.curve_depths)
        self.curve_head = nn.Conv2d(plan.curve_widths[0], len(CURVES), 1)
        joined = plan.segmentation_widths[0] + plan.curve_widths[0]
        self.fusion = nn.Sequential(
            convolutions(2, [joined, plan.fusion_width, plan.fusion_width]), nn.Conv2d(plan.fusion_width, 1, 1)
        )

    def apart(self, slices: Tensor, priors: Tensor) -> tuple[Tensor, Tensor]:
        """The features of the two sub-networks (ConvY and ConvX); the curve's are `curve_scale` times coarser."""
        x = torch.cat([windowed(slices, self.windows), priors], 1)
        return self.segmentation(x), self.curve(nn.functional.avg_pool2d(x, self.curve_scale))

    def fuse(self, segmentation: Tensor, curve: Tensor) -> Tensor:
        enlarged = nn.functional.interpolate(curve, scale_factor=self.curve_scale)
        logits: Tensor = self.fusion(torch.cat([segmentation, enlarged], 1))
        return logits

    def forward(self, slices: Tensor, priors: Tensor) -> tuple[Tensor, Tensor]:
        segmentation, curve = self.apart(slices, priors)
        return self.fuse(segmentation, curve), self.curve_head(curve)
