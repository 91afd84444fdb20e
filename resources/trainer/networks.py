"""The networks of He 2018 (Fig. 4, Table I). They take Hounsfield units, so windowing is part of the exported graph."""

from collections.abc import Sequence
from itertools import pairwise
from typing import cast

import timm
import torch
from timm.models import FeatureInfo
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


class PretrainedUNet(nn.Module):
    """A U-Net whose way down is an image classifier's. Each of `widths` is half as fine as the one before."""

    def __init__(self, encoder: str, download: bool, inputs: int, slices: int, widths: Sequence[int]) -> None:
        super().__init__()
        self.encoder = timm.create_model(encoder, download, features_only=True, out_indices=range(len(widths) - 1))
        # Red, green and blue become the slice below, the slice and the slice above, in the first window.
        stem = next(module for module in self.encoder.modules() if isinstance(module, nn.Conv2d))
        weight = stem.weight.new_zeros(stem.out_channels, inputs, *stem.kernel_size)
        weight[:, slices // 2 - 1 : slices // 2 + 2] = stem.weight.detach()
        stem.weight, stem.in_channels = nn.Parameter(weight), inputs
        sources = zip(cast(FeatureInfo, self.encoder.feature_info).channels(), widths[1:], strict=True)
        self.across = nn.ModuleList([convolutions(2, [inputs, widths[0]])])
        self.across.extend(convolutions(2, source, 1) for source in sources)
        self.up = nn.ModuleList(nn.ConvTranspose2d(low, high, 2, 2) for high, low in pairwise(widths))
        self.merge = nn.ModuleList(convolutions(2, [width, width]) for width in widths[:-1])

    def forward(self, x: Tensor) -> Tensor:
        skips = [across(features) for across, features in zip(self.across, [x, *self.encoder(x)], strict=True)]
        merged: Tensor = skips.pop()
        for level in reversed(range(len(self.up))):
            merged = self.merge[level](self.up[level](merged) + skips[level])
        return merged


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
    """The segmentation, curve and fusion sub-networks. Each class has one logit.

    The segmentation sub-network sees only the image and labels every class, so each patch teaches it all its organs.
    The priors tell the curve sub-network which organ is meant, and the fusion corrects that organ's logit.
    """

    def __init__(self, plan: FinePlan, windows: Sequence[Window], classes: int, download: bool) -> None:
        super().__init__()
        inputs, widths = plan.slices * len(windows), plan.segmentation_widths
        self.windows = windows
        self.segmentation = (
            PretrainedUNet(plan.encoder, download, inputs, plan.slices, widths)
            if plan.encoder
            else UNet2d(inputs, widths, plan.segmentation_depths)
        )
        self.segmentation_head = nn.Conv2d(widths[0], classes, 1)
        self.curve_scale = plan.curve_scale
        self.curve = UNet2d(inputs + PRIORS, plan.curve_widths, plan.curve_depths)
        self.curve_head = nn.Conv2d(plan.curve_widths[0], len(CURVES), 1)
        joined = widths[0] + plan.curve_widths[0]
        self.fusion = nn.Sequential(
            convolutions(2, [joined, plan.fusion_width, plan.fusion_width], 1), nn.Conv2d(plan.fusion_width, 1, 1)
        )

    def apart(self, slices: Tensor, priors: Tensor) -> tuple[Tensor, Tensor]:
        """The features of the two sub-networks (ConvY and ConvX); the curve's are `curve_scale` times coarser."""
        x = windowed(slices, self.windows)
        return self.segmentation(x), self.curve(nn.functional.avg_pool2d(torch.cat([x, priors], 1), self.curve_scale))

    def fuse(self, own_logit: Tensor, segmentation: Tensor, curve: Tensor) -> Tensor:
        enlarged = nn.functional.interpolate(curve, scale_factor=self.curve_scale)
        logits: Tensor = own_logit + self.fusion(torch.cat([segmentation, enlarged], 1))
        return logits


class CoarseProbabilities(nn.Module):
    """The coarse network as it is exported."""

    def __init__(self, network: CoarseNet) -> None:
        super().__init__()
        self.network = network

    def forward(self, hounsfield: Tensor) -> Tensor:
        # Softmax, written out: ONNX Runtime's own transposes the volume twice, which takes a quarter of the run.
        logits: Tensor = self.network(hounsfield)
        weights = (logits - logits.amax(1, keepdim=True)).exp()
        return weights / weights.sum(1, keepdim=True)


class OrganProbabilities(nn.Module):
    """One organ's network as it is exported."""

    def __init__(self, network: CurveGuidedNet, kind: int) -> None:
        super().__init__()
        self.network, self.kind = network, kind

    def forward(self, slices: Tensor, priors: Tensor) -> tuple[Tensor, Tensor]:
        segmentation, curve = self.network.apart(slices, priors)
        own_logit = self.network.segmentation_head(segmentation)[:, self.kind : self.kind + 1]
        return self.network.fuse(own_logit, segmentation, curve).sigmoid(), self.network.curve_head(curve)
