"""How hard a field's rock is to label, found by trying on the wells whose rock is known."""

from collections.abc import Sequence

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier

from fracstudio.algorithms.lithology.answers import RowAnswer
from fracstudio.algorithms.lithology.depth_aware import DepthAwareLearner
from fracstudio.algorithms.lithology.rock_features import FINEST
from fracstudio.messages import tr
from fracstudio.progress import Progress

TRIALS = 5
"""So many wells, or groups of wells, are tried."""
MOST_EXAMPLES = 4000
ANSWERS = 40


def from_others(features: np.ndarray, codes: np.ndarray, well_of: np.ndarray, checkable: np.ndarray) -> float:
    """The share of the `checkable` examples that a small forest gets right when their own well is left out.

    The examples of a well are in order of depth. If there is only one well, its halves stand for two.
    """
    place = np.arange(len(codes))
    groups = well_of % TRIALS if well_of.any() else 2 * place // len(place)
    some, right = place % -(-len(place) // MOST_EXAMPLES) == 0, list[bool]()
    for group in np.unique(groups[some & checkable]):
        learnt, tried = some & (groups != group), some & checkable & (groups == group)
        if learnt.any():
            trees = ExtraTreesClassifier(15, min_samples_leaf=2, random_state=0).fit(features[learnt], codes[learnt])
            right.extend(trees.predict(features[tried]) == codes[tried])
    return _share(right)


def from_answers(wells: Sequence[tuple[np.ndarray, np.ndarray, np.ndarray]], progress: Progress) -> float:
    """The share of a well that evenly spaced answers get right. Each well is given as its logs, depths and labels."""
    right = list[bool]()
    for logs, depth, labels in progress.over(wells[:: -(-len(wells) // TRIALS)], tr("Trying the described wells")):
        known = np.flatnonzero((labels != "") & np.isfinite(logs).any(axis=1))
        told = _evenly(known, min(ANSWERS, len(known) // 2))
        learner = DepthAwareLearner(logs, depth, finest=FINEST)
        learner.answers = tuple(RowAnswer(row, row, labels[row]) for row in told.tolist())
        tried = _evenly(np.setdiff1d(known, told), MOST_EXAMPLES // TRIALS)
        right.extend(learner.predict()[tried] == labels[tried])
    return _share(right)


def _evenly(rows: np.ndarray, count: int) -> np.ndarray:
    return np.unique(rows[((np.arange(count) + 0.5) * len(rows) / count).astype(int)])


def _share(right: Sequence[bool]) -> float:
    """A few imagined trials, three in four of them right, steady it where there are few real ones."""
    return float((sum(right) + 15) / (len(right) + 20))
