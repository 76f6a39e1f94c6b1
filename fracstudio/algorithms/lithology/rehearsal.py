"""How hard a field's rock is to label, found by trying on the wells whose rock is known."""

from collections.abc import Sequence

import numpy as np

from fracstudio.algorithms.lithology.answers import RowAnswer
from fracstudio.algorithms.lithology.depth_aware import DepthAwareLearner
from fracstudio.algorithms.lithology.rock_features import FINEST, evenly
from fracstudio.messages import tr
from fracstudio.progress import Progress

MOST_TRIED, ANSWERS, CHECKED = 5, 40, 800
"""The wells that are tried, and in each the samples that are told and those that are checked."""
IMAGINED, USUAL = 20, 0.75
"""So many imagined samples, with this share of them right, steady the result where there are few real ones."""


def rehearse(wells: Sequence[tuple[np.ndarray, np.ndarray, np.ndarray]], progress: Progress) -> float | None:
    """The share that is right when some of the wells are labelled from evenly spaced answers.

    Each is given as its logs, depths and labels. None if too little is described to tell.
    """
    right = list[bool]()
    for logs, depth, labels in progress.over(wells[:: -(-len(wells) // MOST_TRIED) or 1], tr("Trying the other wells")):
        known = np.flatnonzero((labels != "") & np.isfinite(logs).any(axis=1))
        if len(known) < 2 * ANSWERS:
            continue
        told = evenly(known, ANSWERS)
        learner = DepthAwareLearner(logs, depth, finest=FINEST)
        learner.answers = tuple(RowAnswer(row, row, labels[row]) for row in told.tolist())
        checked = evenly(np.setdiff1d(known, told), CHECKED)
        right.extend(learner.predict()[checked] == labels[checked])
    return float(sum(right) + USUAL * IMAGINED) / (len(right) + IMAGINED) if right else None
