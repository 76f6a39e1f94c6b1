"""Puts features on one scale and fills in their missing values."""

import numpy as np

SKEWED = 1.0
FEWEST_LEVELS = 10
"""A feature with no more distinct values than this is a code or a grade, and is never bent."""


class Scaling:
    """Standard scores, fitted to `X` (n, d). With `bend`, a skewed feature's long tail is drawn in first."""

    def __init__(self, X: np.ndarray, bend: bool) -> None:
        self.mean, self.scale = _moments(X)
        scores = (X - self.mean) / self.scale
        skew = _moments(scores**3)[0]
        levels = np.array([len(np.unique(column)) for column in X.T])
        self._bent = np.flatnonzero(bend & (np.abs(skew) > SKEWED) & (levels > FEWEST_LEVELS))
        self._side = np.sign(skew[self._bent])
        self._bent_mean, self._bent_scale = _moments(np.arcsinh(2 * (scores[:, self._bent] + self._side)))
        known = np.nan_to_num(self._scores(X))
        self._covariance = known.T @ known / len(X) + 0.1 * np.eye(X.shape[1])

    def __call__(self, X: np.ndarray) -> np.ndarray:
        """The scores. A missing one is what the row's other features predict, by linear regression."""
        scores = self._scores(X)
        missing = np.isnan(scores)
        for rows in rows_by_gaps(missing):
            gap = missing[rows[0]]
            slopes = np.linalg.solve(self._covariance[~gap][:, ~gap], self._covariance[~gap][:, gap])
            scores[np.ix_(rows, gap)] = scores[np.ix_(rows, ~gap)] @ slopes
        return scores

    def undo(self, scores: np.ndarray) -> np.ndarray:
        scores = scores.copy()
        scores[:, self._bent] = np.sinh(scores[:, self._bent] * self._bent_scale + self._bent_mean) / 2 - self._side
        return scores * self.scale + self.mean

    def _scores(self, X: np.ndarray) -> np.ndarray:
        scores = (X - self.mean) / self.scale
        bent = np.arcsinh(2 * (scores[:, self._bent] + self._side))
        scores[:, self._bent] = (bent - self._bent_mean) / self._bent_scale
        return scores


def rows_by_gaps(missing: np.ndarray) -> list[np.ndarray]:
    """The rows that lack something, grouped by what they lack. `missing` is (n, d) of bool."""
    rows = np.flatnonzero(missing.any(axis=1))
    if not len(rows):
        return []
    rows = rows[np.lexsort(np.packbits(missing[rows], axis=1).T)]
    return np.split(rows, 1 + np.flatnonzero((missing[rows[1:]] != missing[rows[:-1]]).any(axis=1)))


def _moments(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column's mean and standard deviation; the latter is 1 for a constant or empty column."""
    count = np.maximum(np.isfinite(X).sum(axis=0), 1)
    mean = np.nansum(X, axis=0) / count
    deviation = np.sqrt(np.nansum((X - mean) ** 2, axis=0) / count)
    return mean, np.where(deviation > 1e-12 * np.abs(mean), deviation, 1.0)
