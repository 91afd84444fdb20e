"""Losses that count only what is labelled."""

import torch
from torch import Tensor


def dice_loss(probability: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    """Over the whole batch, averaged over the channels."""
    over = [0, *range(2, probability.ndim)]
    overlap, total = (probability * target * weight).sum(over), ((probability + target) * weight).sum(over)
    return 1 - ((2 * overlap + 20) / (total + 20)).mean()


def coarse_loss(logits: Tensor, masks: Tensor, known: Tensor, covered: Tensor) -> Tensor:
    """Softmax cross-entropy in which a class that is unknown at a voxel counts as one with the background."""
    probability = logits.float().softmax(1)
    organs, masks = probability[:, 1:], masks * known
    masks = masks / masks.sum(1, keepdim=True).clamp(min=1)
    background = probability[:, 0] + (organs * (1 - known)).sum(1)
    entropy = (masks * (organs + 1e-7).log()).sum(1) + (1 - masks.sum(1)) * (background + 1e-7).log()
    return dice_loss(organs, masks, known * covered[:, None]) - 2 * (entropy * covered).mean()


def segmentation_loss(logits: Tensor, mask: Tensor, known: Tensor) -> Tensor:
    entropy = torch.nn.functional.binary_cross_entropy_with_logits(logits.float(), mask, known)
    return entropy + dice_loss(logits.float().sigmoid(), mask, known)


def curve_loss(heatmaps: Tensor, curves: Tensor, known: Tensor, scale: int) -> Tensor:
    """The paper's Euclidean loss, as a mean over pixels."""
    curves, known = (torch.nn.functional.avg_pool2d(tensor, scale) for tensor in (curves, known))
    return ((heatmaps.float() - curves) ** 2 * known).mean()
