"""The classifier with what it was trained on: which attributes, in which units, and over what range."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import expit

from fracstudio.algorithms.sksvm import SkSVMClassifier
from fracstudio.algorithms.sksvm.classifier import even_sample
from fracstudio.algorithms.sksvm.reduction import reduce_attributes
from fracstudio.algorithms.sksvm.scaling import rows_by_gaps
from fracstudio.analyses.matching import Measure
from fracstudio.analyses.pay.labels import among, as_cells
from fracstudio.analyses.pay.settings import KEY
from fracstudio.messages import listed, tr
from fracstudio.model.record import fingerprint, free_name
from fracstudio.model.results import SavedModel
from fracstudio.model.table import Column, Table
from fracstudio.progress import Progress

TRAINING_SETTINGS = ("preset", "reduce", "balance", "parts", "penalty", "seed", "positive")
"""The settings that a fit depends on."""
BOUNDARY = 0.5
"""The score above which a layer is pay."""
STEEPNESS = 3
"""Puts the SVM's margins at scores of 0.05 and 0.95."""
RANGE_MARGIN = 0.15
LEAST_AGREEMENT = 0.8
PROBE_ROWS = 500

_refitted: dict[str, PayModel] = {}


def range_with_margin(values: np.ndarray) -> tuple[float, float]:
    """The range of the values with a margin, which is wider the fewer they are. Unbounded if there are none."""
    known = values[np.isfinite(values)]
    if not len(known):
        return -np.inf, np.inf
    margin = np.ptp(known) * max(RANGE_MARGIN, 3 / len(known)) + 1e-9 * (1 + np.abs(known).max())
    return float(known.min() - margin), float(known.max() + margin)


class Features:
    """Turns attributes into numbers: logarithms where due, and a column of 0 and 1 for each value of a text."""

    def __init__(self, training: Table) -> None:
        self.attributes = [Measure.of(column) for column in training.columns]
        self._levels = {c.name: sorted(set(c.values[c.present])) for c in training.columns if c.is_text}
        self.owners = [each for each in self.attributes for _ in self._levels.get(each.name, [0])]
        """The attribute that each column is from."""
        self.headings: list[str] = []
        for column in training.columns:
            levels = self._levels.get(column.name, ())
            named = [tr("{name} is {value}", name=column.name, value=level) for level in levels]
            self.headings += named or [column.heading]

    def __call__(self, table: Table) -> np.ndarray:
        blocks = []
        for each in self.attributes:
            values = table[each.name].values[:, None]
            if each.is_text:
                blocks.append(np.where(values == "", np.nan, values == np.array(self._levels[each.name], object)))
            else:
                blocks.append(each.to_scale(np.where(np.isfinite(values), values, np.nan)))
        return np.hstack(blocks)


class PayModel:
    """One SkSVM tells pay from the rest, which it does better than a vote of classes. A second names the class."""

    def __init__(self, training: Table, labels: np.ndarray, choices: Mapping[str, Any], progress: Progress) -> None:
        """Fit to the attributes in `training`, or to those that are left if `choices` ask to reduce them."""
        self.offered, self.labels, self.choices = training, labels, choices
        self.is_pay, self.classes = among(labels, choices["positive"]), np.unique(labels)
        hard = choices["preset"] == "paper"
        if hard or choices["reduce"]:
            features = Features(training)
            kept = reduce_attributes(features(training), self.is_pay, choices["seed"], progress.part(0, 0.2))
            names = {features.owners[column].name for column in np.flatnonzero(kept)}
            training = Table(tuple(column for column in training.columns if column.name in names))
        self.training, self.features = training, Features(training)
        self.X = self.features(training)
        arguments = choices["parts"], choices["penalty"], not hard, choices["balance"], choices["seed"]
        self.svm = SkSVMClassifier(*arguments).fit(self.X, self.is_pay, progress.part(0.2, 0.5))
        self._namer = None
        if len(self.classes) > 2:
            self._namer = SkSVMClassifier(*arguments).fit(self.X, labels, progress.part(0.5, 1))

    def score(self, X: np.ndarray) -> np.ndarray:
        """From 0 to 1, and above 0.5 for pay."""
        return expit(STEEPNESS * self.svm.decision_function(X)) if len(X) else np.empty(0)

    @staticmethod
    def calls_pay(score: np.ndarray) -> np.ndarray:
        return score > BOUNDARY

    def classify(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each row's likeliest class on its side of the pay boundary, and its score."""
        score = self.score(X)
        own_side = self.calls_pay(score[:, None]) == among(self.classes, self.choices["positive"])
        values = self._namer.decision_function(X) if self._namer and len(X) else 0.0
        return self.classes[np.where(own_side, values, -np.inf).argmax(axis=1)], score

    def doubts(self, X: np.ndarray) -> np.ndarray:
        """Why each row cannot be classified; "" where it can.

        Missing attributes are filled in, unless doing so for the training layers changes too many of their calls.
        """
        reasons, owners = np.full(len(X), "", dtype=object), np.array([each.name for each in self.features.owners])
        for rows in rows_by_gaps(np.isnan(X)):
            gap = np.isnan(X[rows[0]])
            if gap.all() or self._agreement(gap) < LEAST_AGREEMENT:
                reasons[rows] = as_cells(tr("no {curves}", curves=listed(dict.fromkeys(owners[gap].tolist()))))
        for each in reversed(self.features.attributes):
            own = owners == each.name
            if each.is_text:
                reasons[X[:, own].sum(axis=1) == 0] = as_cells(tr("{curve} unlike the tested layers", curve=each.name))
            else:
                low, high = range_with_margin(self.X[:, own])
                reasons[X[:, own][:, 0] < low] = as_cells(tr("{curve} below the tested range", curve=each.name))
                reasons[X[:, own][:, 0] > high] = as_cells(tr("{curve} above the tested range", curve=each.name))
        return reasons

    def importance(self) -> np.ndarray:
        """For each column, how far the score moves when its values are shuffled."""
        score, order = self.score(self._probe), np.random.default_rng(0).permutation(len(self._probe))
        shuffled = (np.where(column, self._probe[order], self._probe) for column in np.eye(self.X.shape[1], dtype=bool))
        return np.array([np.abs(self.score(X) - score).mean() for X in shuffled])

    def saved(self, name: str, **facts: Any) -> SavedModel:
        """Its training table has the test results as the last column."""
        results = Column(free_name("result", self.offered.names), self.labels)
        parameters = {**self.choices, **facts, "classes": tuple(self.classes)}
        return SavedModel(
            name=name,
            analysis=KEY,
            training=Table((*self.offered.columns, results)),
            parameters=parameters,
            predictions=self.score(self.X),
        )

    @cached_property
    def _probe(self) -> np.ndarray:
        return self.X[even_sample(self.is_pay, PROBE_ROWS)]

    def _agreement(self, gap: np.ndarray) -> float:
        """The share of calls that stay without these columns: the mean of that of pay and that of the rest."""
        full, without = (self.calls_pay(self.score(X)) for X in (self._probe, np.where(gap, np.nan, self._probe)))
        return float(np.mean([(without[full == side] == side).mean() for side in np.unique(full)]))


def refit(saved: SavedModel, positive: Sequence[str], progress: Progress) -> PayModel:
    """The saved model, fitted again. The last one is remembered, for a batch applies it to well after well."""
    key = fingerprint([saved, positive])
    model = _refitted.get(key)
    if model is None:
        *attributes, results = saved.training.columns
        model = PayModel(Table(tuple(attributes)), results.values, {**saved.parameters, "positive": positive}, progress)
        _refitted.clear()
        _refitted[key] = model
    return model
