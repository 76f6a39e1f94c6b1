"""How hard a field's rock is to label, found by trying on the wells whose rock is known."""

from collections.abc import Sequence

import numpy as np

from fracstudio.algorithms.lithology.answers import Rehearsal, RowAnswer
from fracstudio.algorithms.lithology.depth_aware import DepthAwareLearner
from fracstudio.algorithms.lithology.rock_features import FINEST
from fracstudio.messages import tr
from fracstudio.progress import Progress

MOST_TRIED, ANSWERS, CHECKED = 5, 40, 800
"""The wells that are tried, and in each the samples that are told and those that are checked."""
IMAGINED, USUAL = 20, 0.75
"""So many imagined samples, with this share of them right, steady the result where there are few real ones."""


def rehearse(wells: Sequence[tuple[np.ndarray, np.ndarray, np.ndarray]], progress: Progress) -> Rehearsal | None:
    """Label some wells from evenly spaced answers, and check. Each is given as its logs, depths and labels.

    None if too little is described to tell.
    """
    right = list[bool]()
    for logs, depth, labels in progress.over(wells[:: -(-len(wells) // MOST_TRIED) or 1], tr("Trying the other wells")):
        known = np.flatnonzero((labels != "") & np.isfinite(logs).any(axis=1))
        if len(known) < 2 * ANSWERS:
            continue
        told = _evenly(known, ANSWERS)
        learner = DepthAwareLearner(logs, depth, finest=FINEST)
        learner.answers = tuple(RowAnswer(row, row, labels[row]) for row in told.tolist())
        checked = _evenly(np.setdiff1d(known, told), CHECKED)
        right.extend(learner.predict()[checked] == labels[checked])
    accuracy = float(sum(right) + USUAL * IMAGINED) / (len(right) + IMAGINED)
    return Rehearsal(accuracy, len(wells)) if right else None


def _evenly(rows: np.ndarray, count: int) -> np.ndarray:
    return np.unique(rows[((np.arange(count) + 0.5) * len(rows) / count).astype(int)])
