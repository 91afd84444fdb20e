"""Trains one stage of the curve engine on prepared samples and exports it as ONNX. `trigone train` runs it."""

import argparse
import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor, nn

from batches import Tensors, coarse_patch, draw_batch, fine_patch
from fitting import DEVICE, Phase, fit, half_precision, load_weights
from losses import coarse_loss, curve_loss, segmentation_loss
from networks import PRIORS, CoarseNet, CurveGuidedNet
from plan import Plan, read_plan
from samples import Sample, read_samples


def export(network: nn.Module, inputs: dict[str, Tensor], outputs: list[str], axes: list[int], path: Path) -> None:
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            tuple(tensor.to(DEVICE) for tensor in inputs.values()),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: axes for name in [*inputs, *outputs]},
            opset_version=17,
            dynamo=False,
        )


def batches(samples: Sequence[Sample], size: int, plan: Plan, patch: Callable[[Sample, Plan], Tensors]) -> Tensors:
    return tuple(tensor.to(DEVICE) for tensor in draw_batch(samples, size, plan, patch))


def continued(phase: Phase, plan: Plan) -> Phase:
    """Shorter, and at half the rate so that it keeps what the earlier run learned."""
    return replace(phase, steps=math.ceil(plan.continued_share * phase.steps), learning_rate=phase.learning_rate / 2)


def train_coarse(samples: Sequence[Sample], plan: Plan, folder: Path, start: Path | None) -> None:
    network = CoarseNet(plan.coarse, plan.windows, len(plan.classes) + 1)
    network.to(DEVICE, memory_format=torch.channels_last_3d)  # type: ignore[call-overload]
    whole_scans = [sample for sample in samples if sample.stage == "coarse"]

    def loss() -> Tensor:
        image, *targets = batches(whole_scans, plan.coarse.batch, plan, coarse_patch)
        with half_precision():
            logits = network(image)
        return coarse_loss(logits.contiguous(), *targets)

    phase = Phase("coarse", plan.coarse.steps, plan.learning_rate, [network], loss)
    if start:
        load_weights(network, start, "coarse")
    fit(network, continued(phase, plan) if start else phase, folder, plan.seed)
    example = {"hounsfield": torch.zeros(1, 1, *plan.coarse.patch[::-1])}
    export(nn.Sequential(network, nn.Softmax(1)), example, ["probabilities"], [2, 3, 4], folder / "coarse.onnx")


class Probabilities(nn.Module):
    def __init__(self, network: CurveGuidedNet) -> None:
        super().__init__()
        self.network = network

    def forward(self, slices: Tensor, priors: Tensor) -> tuple[Tensor, Tensor]:
        logits, curves = self.network(slices, priors)
        return logits.sigmoid(), curves


def train_fine(samples: Sequence[Sample], plan: Plan, folder: Path, start: Path | None) -> None:
    """He 2018, III-B2: the two sub-networks apart, then the fusion alone, then all together with the loss of Eq. 1.

    The first two phases see every organ, since edges look alike; the last gives each organ its own network.
    """
    fine, rate = plan.fine, plan.learning_rate
    network = CurveGuidedNet(fine, plan.windows)
    network.to(DEVICE, memory_format=torch.channels_last)  # type: ignore[call-overload]

    def loss_on(kinds: Sequence[str], with_fusion: bool) -> Callable[[], Tensor]:
        regions = [sample for sample in samples if sample.stage in kinds]

        def loss() -> Tensor:
            slices, priors, mask, curves, known = batches(regions, fine.batch, plan, fine_patch)
            with half_precision():
                segmentation, curve = network.apart(slices, priors)
                logits = [network.segmentation_head(segmentation)]
                if with_fusion:
                    logits.append(network.fuse(segmentation, curve))
                heatmaps = network.curve_head(curve)
            total = fine.curve_loss_weight * curve_loss(heatmaps, curves, known, fine.curve_scale)
            return sum((segmentation_loss(each, mask, known) for each in logits), total)

        return loss

    if not start:
        apart = [network.segmentation, network.segmentation_head, network.curve, network.curve_head]
        fit(network, Phase("apart", fine.apart_steps, rate, apart, loss_on(plan.classes, False)), folder, plan.seed)
        fusion = Phase("fusion", fine.fusion_steps, rate, [network.fusion], loss_on(plan.classes, True))
        fit(network, fusion, folder, plan.seed)
    for kind in plan.classes:
        load_weights(network, start or folder, kind if start else "fusion")
        phase = Phase(kind, fine.together_steps, rate / 2, [network], loss_on([kind], True))
        fit(network, continued(phase, plan) if start else phase, folder, plan.seed)
        size = (fine.patch, fine.patch)
        example = {"slices": torch.zeros(1, fine.slices, *size), "priors": torch.zeros(1, PRIORS, *size)}
        export(Probabilities(network), example, ["probability", "curves"], [0, 2, 3], folder / f"{kind}.onnx")


def main() -> None:
    stages = {"coarse": train_coarse, "fine": train_fine}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=stages)
    parser.add_argument("folder", type=Path, help="holds the plan and samples, and takes checkpoints and networks")
    parser.add_argument("--start", type=Path, help="an earlier run's folder, whose weights to continue from")
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    plan = read_plan(args.folder / "plan.json")
    torch.manual_seed(plan.seed)
    stages[args.stage](read_samples(args.folder), plan, args.folder, args.start)


if __name__ == "__main__":
    main()
