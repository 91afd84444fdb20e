"""Gradient descent with checkpoints."""

import math
import random
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
CHECKPOINT_STEPS = 100
WARM_UP_STEPS = 60


@dataclass
class Phase:
    name: str
    steps: int
    learning_rate: float
    trained: Iterable[nn.Module]
    loss: Callable[[], Tensor]


def half_precision() -> torch.autocast:
    """bfloat16 doubles the speed where the hardware has it, and is far slower where it is emulated."""
    native = torch.cuda.is_bf16_supported() if DEVICE.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=native)


def load_checkpoint(network: nn.Module, folder: Path, phase: str) -> None:
    network.load_state_dict(torch.load(folder / f"{phase}.pt", DEVICE)["network"])


def fit(network: nn.Module, phase: Phase, folder: Path, seed: int) -> None:
    """Runs a phase from its last checkpoint. Modules that it does not train stay frozen, batch norm included."""
    network.eval().requires_grad_(False)
    for module in phase.trained:
        module.train().requires_grad_(True)
    parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(parameters, weight_decay=0.05, fused=True)
    path, done = folder / f"{phase.name}.pt", 0
    if path.exists():
        checkpoint = torch.load(path, DEVICE)
        network.load_state_dict(checkpoint["network"])
        optimiser.load_state_dict(checkpoint["optimiser"])
        done = checkpoint["step"]
    for first in range(done, phase.steps, CHECKPOINT_STEPS):
        # Seeding each stretch makes a resumed run draw the same patches as an unbroken one.
        random.seed(f"{seed} {phase.name} {first}")
        torch.manual_seed(random.getrandbits(32))
        steps, total, started = range(first, min(first + CHECKPOINT_STEPS, phase.steps)), 0.0, time.monotonic()
        for step in steps:
            share = min((step + 1) / WARM_UP_STEPS, 1) * (1 + math.cos(math.pi * step / phase.steps)) / 2
            optimiser.param_groups[0]["lr"] = phase.learning_rate * share
            optimiser.zero_grad()
            loss = phase.loss()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(parameters, 2)
            optimiser.step()
            total += loss.item()
        partial = path.with_suffix(".partial")
        torch.save({"network": network.state_dict(), "optimiser": optimiser.state_dict(), "step": steps.stop}, partial)
        partial.replace(path)
        pace = (time.monotonic() - started) / len(steps)
        print(
            f"{phase.name} {steps.stop}/{phase.steps}: loss {total / len(steps):.3f}, {pace:.2f} s a step",
            file=sys.stderr,
        )
