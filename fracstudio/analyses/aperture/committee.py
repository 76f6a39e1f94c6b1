"""A trained committee: fitting it, saving it, and fitting it again."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from fracstudio.analyses.aperture import logs
from fracstudio.analyses.aperture.samples import Target
from fracstudio.analyses.aperture.settings import KEY, ApertureSettings
from fracstudio.analyses.aperture.training import Training
from fracstudio.analyses.matching import Measure
from fracstudio.errors import InputError
from fracstudio.formatting import number
from fracstudio.messages import joined, tr
from fracstudio.model import units
from fracstudio.model.families import family
from fracstudio.model.results import Note, SavedModel
from fracstudio.model.table import Column, Table
from fracstudio.progress import Progress

if TYPE_CHECKING:
    from fracstudio.algorithms.hecm import HECMRegressor

FEWEST_TO_TRAIN = 5
"""Samples that must be left when the largest well is held out."""
FEWEST_WELLS, LARGEST_SHARE = 3, 0.6
"""Whole wells are held out unasked from this many on, if none has more than this share of the samples."""
LARGEST_SHARE_OF_LOG = 0.8
"""A log has samples to spare, so two wells will do if none has more. Depth blocks make a new well's band too narrow."""
ROUNDING = 1e-4
"""A refit that differs by less than this many standard deviations of the target is the same model."""
BEYOND_A_FRACTION = 1.5
"""Values that are often above this are per cent, whatever their unit says."""
WELLS_IN_A_NAME = 3
_last_refit: dict[str, HECMRegressor] = {}
"""A batch applies one model to well after well."""


def fit(
    X: np.ndarray, y: np.ndarray, wells: np.ndarray, parameters: Mapping[str, Any], progress: Progress
) -> HECMRegressor:
    from fracstudio.algorithms.hecm import HECMRegressor

    committee = HECMRegressor(
        parameters["preset"],
        context=X.shape[1] - len(parameters["inputs"]),
        criteria_weights=parameters["criteria_weights"],
        random_state=parameters["seed"],
        most_zeros=parameters.get("most_zeros", 1.0),  # A model without it took the logarithm of any number of zeros.
    )
    return committee.fit(X, y, wells if parameters["by_well"] else None, progress)


def parameters_of(training: Training, settings: ApertureSettings) -> dict[str, Any]:
    """What `fit` needs beside the samples."""
    from fracstudio.algorithms.hecm.committee import MOST_ZEROS

    sizes = np.unique(training.groups, return_counts=True)[1]
    if settings.hold_out == "wells" and sizes.sum() - sizes.max() < FEWEST_TO_TRAIN:
        raise InputError(tr("Holding out wells needs samples in at least two wells, five or more outside the largest."))
    if settings.target_measure.is_log:
        balanced = sizes.max() <= LARGEST_SHARE_OF_LOG * sizes.sum()
    else:
        balanced = len(sizes) >= FEWEST_WELLS and sizes.max() <= LARGEST_SHARE * sizes.sum()
    return {
        "inputs": tuple((each.name, each.family, each.unit) for each in training.inputs),
        "logarithmic": tuple(each.logarithmic for each in training.inputs),
        "preset": "log" if settings.preset == "default" and settings.target_measure.is_log else settings.preset,
        "criteria_weights": settings.criteria_weights,
        "seed": settings.seed,
        "most_zeros": MOST_ZEROS,
        "is_log": settings.target_measure.is_log,
        "is_computed": settings.target_measure.is_computed,
        "whole": _whole(settings.target_measure, training.y),
        "by_well": bool(balanced if settings.hold_out == "automatic" else settings.hold_out == "wells"),
    }


def saved(training: Training, parameters: Mapping[str, Any], committee: HECMRegressor, verdict: Note) -> SavedModel:
    """Its table holds the well, the depth, the target and then the features."""
    target, X = training.target, training.X
    names = [f"{each.name} {part}".strip() for part in ("", *logs.CONTEXT) for each in training.inputs]
    columns = (
        Column("well", training.groups),
        Column("depth", training.depth[training.used], training.depth_unit),
        Column(target.name, training.y, target.unit, family=target.family),
        *(Column(name, values.copy()) for name, values in zip(names, X.T, strict=False)),
    )
    return SavedModel(
        name=_model_name(target.name, list(dict.fromkeys(training.groups))),
        analysis=KEY,
        training=Table(columns),
        parameters={**parameters, "verdict": verdict.text, "doubtful": verdict.warning},
        predictions=committee.predict(X),
    )


def _model_name(target: str, wells: Sequence[str]) -> str:
    """Settings choose a model by its name, so that has no words of any language in it."""
    if len(wells) <= WELLS_IN_A_NAME:
        return f"{target} ({', '.join(wells)})"
    return f"{target} ({wells[0]} + {len(wells) - 1})"


def inputs_of(model: SavedModel) -> list[Measure]:
    return [Measure(name, unit, family) for name, family, unit in model.parameters["inputs"]]


def target_of(model: SavedModel) -> Column:
    return model.training.columns[2]


def target_measure(model: SavedModel) -> Target:
    column = target_of(model)
    is_log, is_computed = (model.parameters.get(name, False) for name in ("is_log", "is_computed"))
    return Target(column.name, column.unit, column.family, is_log=is_log, is_computed=is_computed)


def refit(model: SavedModel, progress: Progress) -> tuple[HECMRegressor, list[Note]]:
    """The committee, and what the user should know of it."""
    X, y, wells = _samples_of(model)
    committee = _last_refit.get(model.fingerprint)
    if committee is None:
        committee = fit(X, y, wells, model.parameters, progress)
        _last_refit.clear()
        _last_refit[model.fingerprint] = committee
    verdict = joined([model.parameters["verdict"], tr("That was found when {model} was trained.", model=model.name)])
    notes = [Note(verdict, model.parameters["doubtful"])]
    drift = np.abs(committee.predict(X) - model.predictions).max()
    if drift > ROUNDING * y.std():
        amount = f"{number(drift, 2)} {target_of(model).unit}".strip()
        text = tr("Fitted again here, the model differs from the saved one by up to {amount}.", amount=amount)
        notes.append(Note(text, warning=True))
    return committee, notes


def fit_on_fewer(model: SavedModel, kept: Sequence[bool], progress: Progress) -> HECMRegressor:
    """The committee that the model's samples give with only the `kept` inputs. It has its own band."""
    X, y, wells = _samples_of(model)
    parameters = {**model.parameters, "inputs": tuple(compress(model.parameters["inputs"], kept))}
    return fit(logs.features_of(X, kept), y, wells, parameters, progress)


def _samples_of(model: SavedModel) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    wells, _, y, *features = (column.values for column in model.training.columns)
    return np.column_stack(features), y, wells


def _whole(target: Target, y: np.ndarray) -> float:
    """All of the rock or of its pores, in the target's unit: 1 or 100. It is 0 if the target is no fraction.

    The neutron is none, since it reads below zero in anhydrite; nor are values that are mostly negative, as logarithms.
    """
    if target.family == "neutron" or np.median(y) < 0:
        return 0.0
    if units.dimension(target.unit) == "fraction":
        whole = float(units.convert(1.0, "v/v", target.unit))
    elif not target.unit and units.dimension(family(target.family).unit) == "fraction":
        whole = 1.0
    else:
        return 1.0 if target.is_log and not target.unit and y.min() >= 0 and y.max() <= 1 else 0.0
    return whole if np.quantile(y, 0.9) <= BEYOND_A_FRACTION * whole else 100 * whole


def bounded(predicted: np.ndarray, y: np.ndarray, parameters: Mapping[str, Any]) -> np.ndarray:
    """A fraction stays one, and what was never measured negative is never predicted so."""
    if parameters.get("whole"):
        return np.clip(predicted, 0, parameters["whole"])
    return np.maximum(predicted, 0) if y.min() >= 0 else predicted
