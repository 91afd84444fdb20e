"""Trains one stage of the curve engine on prepared samples and exports it as ONNX. `trigone train` runs it."""

import argparse
import math
import os
import sys
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor

from batches import Tensors, coarse_patch, draw_batch, fine_patch
from fitting import DEVICE, Phase, fit, half_precision, load_checkpoint
from losses import coarse_loss, curve_loss, segmentation_loss
from networks import PRIORS, CoarseNet, CoarseProbabilities, CurveGuidedNet, OrganProbabilities
from plan import Plan, read_plan
from samples import Sample, read_samples
from weights import export, load_exported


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
        load_exported(network, start / "coarse.onnx")
    fit(network, continued(phase, plan) if start else phase, folder, plan.seed)
    example = {"hounsfield": torch.zeros(1, 1, *plan.coarse.patch[::-1], device=DEVICE)}
    export(CoarseProbabilities(network), example, ["probabilities"], [2, 3, 4], folder / "coarse.onnx")


def train_fine(samples: Sequence[Sample], plan: Plan, folder: Path, start: Path | None) -> None:
    """He 2018, III-B2: the two sub-networks apart, then the fusion alone, then all together with the loss of Eq. 1.

    The first two phases see every organ, since edges look alike; the last gives each organ its own network.
    """
    fine, rate = plan.fine, plan.learning_rate
    network = CurveGuidedNet(fine, plan.windows, len(plan.classes), download=not start)
    network.to(DEVICE, memory_format=torch.channels_last)  # type: ignore[call-overload]

    def loss_on(kinds: Sequence[str], with_fusion: bool) -> Callable[[], Tensor]:
        regions = [sample for sample in samples if sample.stage in kinds]

        def loss() -> Tensor:
            slices, priors, kind, masks, curves, known = batches(regions, fine.batch, plan, fine_patch)

            def own(classes: Tensor) -> Tensor:
                return classes.take_along_dim(kind.view(-1, 1, 1, 1), 1)

            with half_precision():
                segmentation, curve = network.apart(slices, priors)
                logits, heatmaps = network.segmentation_head(segmentation), network.curve_head(curve)
                fused = network.fuse(own(logits), segmentation, curve) if with_fusion else None
            total = segmentation_loss(logits.contiguous(), masks, known)
            total += fine.curve_loss_weight * curve_loss(heatmaps, curves, own(known), fine.curve_scale)
            return total if fused is None else total + segmentation_loss(fused, own(masks), own(known))

        return loss

    if not start:
        apart = [network.segmentation, network.segmentation_head, network.curve, network.curve_head]
        fit(network, Phase("apart", fine.apart_steps, rate, apart, loss_on(plan.classes, False)), folder, plan.seed)
        fusion = Phase("fusion", fine.fusion_steps, rate, [network.fusion], loss_on(plan.classes, True))
        fit(network, fusion, folder, plan.seed)
    for index, kind in enumerate(plan.classes):
        if start:
            load_exported(network, start / f"{kind}.onnx")
        else:
            load_checkpoint(network, folder, "fusion")
        phase = Phase(kind, fine.together_steps, rate / 4, [network], loss_on([kind], True))
        # Where no case has this organ, fine-tuning leaves its network as it was.
        if any(sample.stage == kind for sample in samples):
            fit(network, continued(phase, plan) if start else phase, folder, plan.seed)
        example = {
            name: torch.zeros(1, channels, fine.patch, fine.patch, device=DEVICE)
            for name, channels in (("slices", fine.slices), ("priors", PRIORS))
        }
        wrapper = OrganProbabilities(network, index)
        export(wrapper, example, ["probability", "curves"], [0, 2, 3], folder / f"{kind}.onnx")


def end_with_parent() -> None:
    """The command that started us holds our input open for as long as it lives."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    stages = {"coarse": train_coarse, "fine": train_fine}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=stages)
    parser.add_argument("folder", type=Path, help="holds the plan and samples, and takes checkpoints and networks")
    parser.add_argument("--start", type=Path, help="a model's folder, whose weights to continue from")
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    threading.Thread(target=end_with_parent, daemon=True).start()
    print(f"Training the {args.stage} stage on {DEVICE}", file=sys.stderr)
    torch.set_num_threads(args.threads)
    plan = read_plan(args.folder / "plan.json")
    torch.manual_seed(plan.seed)
    stages[args.stage](read_samples(args.folder), plan, args.folder, args.start)


if __name__ == "__main__":
    main()
