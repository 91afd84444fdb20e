"""The training plan that `trigone train` writes. docs/curve-engine.md explains its settings."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Window = tuple[float, float]
CURVES = ("front", "back", "left", "right", "centre")


@dataclass
class CoarsePlan:
    spacing_mm: float
    widths: list[int]
    patch: list[int]
    batch: int
    steps: int


@dataclass
class FinePlan:
    spacing_mm: float
    slices: int
    slice_step_mm: float
    segmentation_widths: list[int]
    segmentation_depths: list[int]
    curve_widths: list[int]
    curve_depths: list[int]
    curve_scale: int
    curve_sigma_mm: float
    curve_loss_weight: float
    fusion_width: int
    patch: int
    batch: int
    apart_steps: int
    fusion_steps: int
    together_steps: int
    encoder: str | None = None


@dataclass
class Plan:
    seed: int
    learning_rate: float
    continued_share: float
    windows: list[Window]
    classes: list[str]
    coarse: CoarsePlan
    fine: FinePlan


def read_json(path: Path) -> Any:
    """Reads JSON that TypeScript wrote, with its camelCase keys as snake_case."""
    return json.loads(
        path.read_bytes(),
        object_hook=lambda entries: {re.sub("([A-Z])", r"_\1", key).lower(): value for key, value in entries.items()},
    )


def read_plan(path: Path) -> Plan:
    plan = read_json(path)
    return Plan(**{**plan, "coarse": CoarsePlan(**plan["coarse"]), "fine": FinePlan(**plan["fine"])})
