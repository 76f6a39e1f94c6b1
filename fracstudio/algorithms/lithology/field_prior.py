"""What the labelled wells of a field say about another well, before any answer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier, HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from fracstudio.algorithms.lithology.answers import Prior
from fracstudio.algorithms.lithology.rehearsal import rehearse
from fracstudio.algorithms.lithology.rock_features import smooth, standardise
from fracstudio.algorithms.petrophysics.windows import running_mean
from fracstudio.messages import tr
from fracstudio.progress import Progress

MOST_EXAMPLES = 15_000
SAMPLE = 0.125
"""The length in metres that smoothing is measured in."""
LARGEST = 1e30
"""A value beyond this does not fit the trees' single precision, and is no reading."""
SAY = (2, 1, 1)
"""The weights of the forest and of the two boosted models."""
BALANCE = 0.2
"""Each class's probability is divided by its share of the well to this power."""
LEARNING = tr("Learning from the other wells")


class WellLogs(NamedTuple):
    X: np.ndarray
    """(n, curves): the same curves in the same units in every well, NaN where it lacks them."""
    depth: np.ndarray
    """Metres, ascending."""
    context: np.ndarray | None = None
    """(n, any): what helps to read the curves, such as the caliper and the place among the zones."""


class _Features(NamedTuple):
    """By row. Each of the models sees its own choice of these."""

    curves: np.ndarray
    """As read."""
    shapes: np.ndarray
    """Relative to their own well, at several scales, with their contrast and slope."""
    surroundings: np.ndarray
    """Their means over 1 m and 10 m, their departures from those, and their roughness over 2 m."""
    context: np.ndarray
    """Depth, and the well's `context`."""


class LabelledWell(NamedTuple):
    logs: WellLogs
    labels: np.ndarray
    """Text; "" where there is none."""
    described: bool = True
    """False if the labels are a learner's own, which nothing can be checked against."""


class FieldModel:
    """Three tree ensembles that err in different ways. They are fitted once, and asked about any well.

    If the wells teach nothing, `classes` is empty.
    """

    def __init__(self, wells: Sequence[LabelledWell], progress: Progress | None = None) -> None:
        progress, rng = progress or Progress(), np.random.default_rng(0)
        examples, labels = [], []
        for well in progress.part(0, 0.2).over(wells, LEARNING):
            rows = np.flatnonzero((well.labels != "") & (np.abs(well.logs.X) < LARGEST).any(axis=1))
            rows = np.sort(rng.permutation(rows)[: MOST_EXAMPLES // len(wells)])
            if len(rows):
                examples.append([part[rows] for part in _features(well.logs)])
                labels.append(well.labels[rows])
        self.classes: tuple[str, ...] = ()
        if not examples:
            return
        classes, codes = np.unique(np.concatenate(labels), return_inverse=True)
        training = _Features(*map(np.concatenate, zip(*examples, strict=True)))
        self.classes, self._seen = tuple(classes), training.curves
        self._taught = _Features(*(np.isfinite(part).any(axis=0) for part in training))
        steps = list(zip(_models(len(classes)), self._views(training), strict=True))
        # Boosting's own threads gain little on so few rows, and crawl when another program has the cores.
        with threadpool_limits(1, "openmp"):
            self._models = [model.fit(view, codes) for model, view in progress.part(0.2, 0.9).over(steps, LEARNING)]

        described = [(well.logs.X, well.logs.depth, well.labels) for well in wells if well.described]
        self._rehearsal = rehearse(described, progress.part(0.9, 1))

    def prior(self, well: WellLogs) -> Prior | None:
        """Class probabilities for the well's rows. None if the other wells have none of its curves."""
        if not self.classes or not np.isfinite(well.X[:, self._taught.curves]).any():
            return None
        pairs, sample = zip(self._models, self._views(_features(well)), strict=True), _samples(well.depth)
        with threadpool_limits(1, "openmp"):
            probabilities = np.average([model.predict_proba(view) for model, view in pairs], axis=0, weights=SAY)
        # Trees favour the common rocks. Unless the rare ones are given some of that back, no question finds them.
        probabilities /= (probabilities[np.isfinite(well.X).any(axis=1)].mean(axis=0) + 0.01) ** BALANCE
        probabilities /= probabilities.sum(axis=1, keepdims=True)
        familiar = smooth(_familiar(well.X, self._seen), 40 * sample)
        return Prior(self.classes, smooth(probabilities, sample) * (0.2 + 0.8 * familiar[:, None]), self._rehearsal)

    def _views(self, features: _Features) -> list[np.ndarray]:
        """What each of `_models` sees."""
        curves, shapes, surroundings, context = (
            part[:, taught] for part, taught in zip(features, self._taught, strict=True)
        )
        return [np.c_[curves, shapes], np.c_[curves, context], np.c_[curves, shapes, surroundings, context]]


def _models(classes: int) -> list[Any]:
    def boosted(share_of_features: float) -> Any:
        if classes == 1:
            return ExtraTreesClassifier(1)  # Boosting needs two classes.
        return HistGradientBoostingClassifier(
            learning_rate=0.15,
            max_iter=40,
            max_leaf_nodes=15,
            min_samples_leaf=40,
            l2_regularization=10,
            max_features=share_of_features,
            max_bins=63,
            early_stopping=False,
            random_state=0,
        )

    return [ExtraTreesClassifier(60, min_samples_leaf=2, random_state=0), boosted(1.0), boosted(0.3)]


def _samples(depth: np.ndarray) -> float:
    """How many of this well's samples make one `SAMPLE`."""
    step = np.median(np.diff(depth)) if len(depth) > 1 else 0
    return float(np.clip(SAMPLE / step, 0.3, 10)) if step > 0 else 1.0


def _features(well: WellLogs) -> _Features:
    X, sample = np.where(np.abs(well.X) < LARGEST, well.X, np.nan), _samples(well.depth)
    Z = standardise(X).astype(np.float32)
    Z[:, ~np.isfinite(X).any(axis=0)] = np.nan
    contrast, slope = Z - smooth(Z, 3 * sample), sample * smooth(Z, 1.5 * sample, order=1)
    shapes = np.c_[Z, smooth(Z, 2 * sample), smooth(Z, 8 * sample), contrast, slope]
    near, far = _running_means(X, 8 * sample), _running_means(X, 80 * sample)
    roughness = _running_means(np.abs(np.diff(X, axis=0, prepend=X[:1])), 16 * sample)
    context = well.depth[:, None] if well.context is None else np.c_[well.depth, well.context]
    parts = X, shapes, np.c_[near, far, X - near, X - far, roughness], context
    return _Features(*(part.clip(-LARGEST, LARGEST).astype(np.float32) for part in parts))


def _running_means(values: np.ndarray, samples: float) -> np.ndarray:
    return np.column_stack([running_mean(curve, int(samples)) for curve in values.T])


def _familiar(X: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """By row, 1 where the other wells have every curve and have seen its value; a third less for each they have not."""
    strange = np.zeros(len(X))
    for values, known in zip(X.T, seen.T, strict=True):
        if np.isfinite(known).any():
            low, high = np.nanpercentile(known, [0.5, 99.5])
            strange += np.abs(values - (low + high) / 2) > 0.6 * (high - low)
        else:
            strange += 0.5 * np.isfinite(values)
    return (2 / 3) ** strange
