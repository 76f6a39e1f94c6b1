"""Holding samples out in blocks: neighbours in depth are too alike to test each other."""

import numpy as np

FOLDS = 5


def blocks(count: int, groups: np.ndarray | None = None) -> np.ndarray:
    """Each row's fold: runs of neighbouring rows or, given two groups or more, whole groups evenly shared out."""
    if groups is None or len(np.unique(groups)) < 2:
        return np.arange(count) * min(FOLDS, count) // count
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    fold, filled = np.empty(len(sizes), int), np.zeros(FOLDS, int)
    for each in np.argsort(-sizes, kind="stable"):
        fold[each] = filled.argmin()
        filled[fold[each]] += sizes[each]
    return fold[group]


def held_out(folds: np.ndarray) -> list[np.ndarray]:
    """The mask of each fold's rows."""
    return [folds == fold for fold in np.unique(folds)]
