"""The settings of Classify pay."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from fracstudio.analyses.pay.labels import among
from fracstudio.analyses.pay.layers import is_bookkeeping
from fracstudio.analyses.pay.picking import sources
from fracstudio.analyses.pay.tested import surveyed
from fracstudio.analyses.saved_models import model_names, saved_model
from fracstudio.analyses.settings import Settings, setting
from fracstudio.model.project import Project
from fracstudio.model.well import Well

KEY = "pay"
CUTOFFS = ("vsh_cutoff", "porosity_cutoff", "thickness_cutoff")
FEWEST_LAYERS, FEWEST_A_SIDE, MOST_CLASSES = 6, 2, 12


def _models(project: Project, _well: Well, _settings: Settings) -> list[str]:
    return model_names(project, KEY)


def _classes(project: Project, well: Well, settings: PaySettings) -> list[str]:
    if settings.model in model_names(project, KEY):
        return list(saved_model(project, KEY, settings.model).parameters["classes"])
    return surveyed(project, well).classes


def _attributes(project: Project, well: Well, settings: PaySettings) -> list[str]:
    offered = () if settings.model else surveyed(project, well).attributes.values()
    return [each.name for each in offered if not is_bookkeeping(each)]


@dataclass(frozen=True, kw_only=True)
class PaySettings(Settings):
    model: str = setting(
        "", "Model", "A saved model to apply instead of training one.", options=_models, blank="train a new one"
    )
    preset: Literal["blended", "paper", "cut-offs"] = setting(
        "blended",
        "Method",
        "Blended SkSVM is the more accurate. The paper's reduces the curves and gives each part an equation. "
        "Cut-offs alone need no tested layers.",
    )
    layers: str = setting(
        "",
        "Layers",
        "Where the layers come from. Automatic: a table, else the lithology column, else the logs.",
        options=lambda _project, well, _settings: sources(well),
    )
    positive: tuple[str, ...] = setting((), "Classes that are pay", "The test results that count.", options=_classes)
    vsh_cutoff: float = setting(0.4, "Most shale", "A layer with more is never pay.", unit="v/v", low=0, high=1)
    porosity_cutoff: float = setting(
        0.05, "Least porosity", "A layer with less is never pay.", unit="v/v", low=0, high=0.5
    )
    thickness_cutoff: float = setting(0.5, "Least thickness", "A thinner layer is never pay.", unit="m", low=0)
    curves: tuple[str, ...] = setting((), "Curves", "The layer averages to learn from.", options=_attributes)
    sw_cutoff: float = setting(
        0.5,
        "Most water",
        "The Sw cut-off, used only where there is no model.",
        unit="v/v",
        low=0,
        high=1,
        advanced=True,
    )
    all_wells: bool = setting(True, "Classify every well", "The other wells are classified too.", advanced=True)
    reduce: bool = setting(
        False, "Reduce the curves", "Keep the curves that GA-FCM finds best, as the paper does.", advanced=True
    )
    balance: float = setting(
        0.5,
        "Class balance",
        "From 0 (every layer weighs the same) to 1 (every class does). Higher misses less of a rare class.",
        low=0,
        high=1,
        advanced=True,
    )
    parts: int | None = setting(None, "Parts", "How many local SVMs.", low=1, high=64, advanced=True)
    penalty: float | None = setting(None, "Penalty C", "Higher fits more closely.", low=1e-4, high=1e4, advanced=True)
    seed: int = setting(0, "Seed", "For the first centres and the folds.", low=0, high=2**32 - 1, advanced=True)


def unknown_classes(classes: Sequence[str], positive: Sequence[str]) -> str:
    """What is wrong with this choice of pay classes; empty if nothing is."""
    listed = ", ".join(classes)
    if not positive:
        return f"Choose which classes are pay. The test results are: {listed}."
    if strangers := [name for name, known in zip(positive, among(positive, classes), strict=True) if not known]:
        return f"No layer tested as {' or '.join(strangers)}. The test results are: {listed}."
    return f"Every class is counted as pay: {listed}. Leave one out." if among(classes, positive).all() else ""


def unlearnable(labels: np.ndarray, settings: PaySettings) -> str:
    """Why no model can be trained on layers with these test results; empty if one can."""
    classes, instead = sorted(set(labels)), "Test more layers, or choose the cut-offs method."
    if len(classes) == 1:
        return f"Every tested layer is {classes[0]}, and one class cannot train a classifier. {instead}"
    if len(classes) > MOST_CLASSES:
        return f"The test results have {len(classes)} different values; at most {MOST_CLASSES} classes can be learnt."
    if classes and (problem := unknown_classes(classes, settings.positive)):
        return problem
    if settings.parts and len(labels) < settings.parts:
        return f"{len(labels)} tested layers cannot fill {settings.parts} parts. Ask for fewer parts."
    pay = int(among(labels, settings.positive).sum())
    if len(labels) < FEWEST_LAYERS or min(pay, len(labels) - pay) < FEWEST_A_SIDE:
        return (
            f"A classifier needs {FEWEST_LAYERS} tested layers, with at least {FEWEST_A_SIDE} pay and "
            f"{FEWEST_A_SIDE} not; there are {pay} pay and {len(labels) - pay} not. {instead}"
        )
    return ""
