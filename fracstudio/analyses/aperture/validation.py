"""Out-of-fold validation: the whole committee is trained again without each depth block or well."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fracstudio.algorithms.hecm import HECMRegressor, folds
from fracstudio.analyses.aperture.committee import bounded, fit
from fracstudio.analyses.aperture.samples import is_aperture
from fracstudio.analyses.aperture.settings import ApertureSettings
from fracstudio.analyses.aperture.training import Training
from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.progress import Progress

COMMITTEE, EQUAL, LINEAR, MEAN = "committee", "equal", "linear", "mean"
LATEROLOG, SCALED_LATEROLOG = "laterolog", "scaled laterolog"
TITLES = {
    COMMITTEE: tr("Committee"),
    EQUAL: tr("Equal weights"),
    LINEAR: tr("Linear regression"),
    MEAN: tr("Plain mean"),
    LATEROLOG: tr("Dual laterolog"),
    SCALED_LATEROLOG: tr("Dual laterolog, scaled"),
}


@dataclass(frozen=True)
class Validation:
    """Each array has a row for each used sample, predicted by a model that never saw it."""

    y: np.ndarray
    tests: list[np.ndarray]
    """The mask of each fold."""
    by_well: bool
    predicted: dict[str, np.ndarray]
    """By the method's key."""
    experts: dict[str, str]
    """The names of the methods that are single experts, by key."""
    low: np.ndarray
    high: np.ndarray

    @property
    def covered(self) -> np.ndarray:
        return (self.low <= self.y) & (self.y <= self.high)

    def on_log_scale(self) -> Validation:
        """Everything as log10, where the plain mean is the geometric one. Nothing counts below the least sample."""
        least = self.y[self.y > 0].min()
        floor = least / 2 if self.y.min() == 0 else least

        def log(values: np.ndarray) -> np.ndarray:
            return np.log10(np.maximum(values, floor))

        predicted = {name: log(values) for name, values in self.predicted.items()}
        for test in self.tests:
            predicted[MEAN][test] = log(self.y[~test]).mean()
        return replace(self, y=log(self.y), predicted=predicted, low=log(self.low), high=log(self.high))

    def rmse(self, method: str, rows: np.ndarray | slice = slice(None)) -> float:
        return float(np.sqrt(((self.predicted[method] - self.y)[rows] ** 2).mean()))

    @property
    def r2(self) -> float:
        return float(1 - self.rmse(COMMITTEE) ** 2 / (self.y.var() or 1.0))

    @property
    def has_skill(self) -> bool:
        """Whether the committee beats the plain mean by two standard errors."""
        gain = (self.predicted[MEAN] - self.y) ** 2 - (self.predicted[COMMITTEE] - self.y) ** 2
        return bool(self.r2 > 0 and gain.mean() > 2 * gain.std(ddof=1) / np.sqrt(len(gain)))


def validate(
    training: Training, parameters: Mapping[str, Any], settings: ApertureSettings, progress: Progress
) -> Validation:
    X, y, wells, by_well = training.X, training.y, training.groups, parameters["by_well"]
    tests = folds.held_out(folds.blocks(len(y), wells if by_well else None))
    columns: dict[str, np.ndarray] = {}
    for test, step in progress.parts(tests):
        committee = fit(X[~test], y[~test], wells[~test], parameters, step)
        forecast = committee.forecast(X[test])
        experts = {f"expert {place}": name for place, name in enumerate(committee.expert_names_)}
        for name, values in {
            "low": forecast.low,
            "high": forecast.high,
            COMMITTEE: forecast.predicted,
            EQUAL: forecast.equal,
            **dict(zip(experts, forecast.experts.T, strict=True)),
            LINEAR: _linear(committee, X[:, : len(training.inputs)], y, test),
            MEAN: y[~test].mean(),
            **_laterolog(training, test, settings),
        }.items():
            columns.setdefault(name, np.empty(len(y)))[test] = bounded(values, y, parameters)
    low, high = columns.pop("low"), columns.pop("high")
    return Validation(y, tests, by_well, columns, experts, low, high)


def _linear(committee: HECMRegressor, X: np.ndarray, y: np.ndarray, test: np.ndarray) -> np.ndarray:
    """Least squares on the logs. Like the committee, it has the fitted scale and stays near the samples' range."""
    design, target = np.c_[X - X[~test].mean(axis=0), np.ones(len(y))], committee.target_.forward(y[~test])
    line = np.linalg.lstsq(design[~test], target)[0]
    return committee.target_.back((design[test] @ line).clip(target.min(), target.max()))


def _laterolog(training: Training, test: np.ndarray, settings: ApertureSettings) -> dict[str, np.ndarray]:
    formula, y, unit = training.laterolog[training.used], training.y, training.target.unit
    if not (is_aperture(settings.target_measure) and np.isfinite(formula).all()):
        return {}
    known = formula[~test]
    found = {SCALED_LATEROLOG: formula[test] * (known @ y[~test]) / (known @ known or 1.0)}
    if settings.mud_resistivity and units.convertible(unit, "mm"):
        found[LATEROLOG] = units.convert(formula[test], "mm", unit)
    return found
