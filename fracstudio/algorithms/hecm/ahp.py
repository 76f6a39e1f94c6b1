"""The analytic hierarchy process: from the experts' errors to their weights."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

CRITERIA = ("MAE", "RMSE", "Total absolute error", "R²")
STEP = 0.05
"""One step on Saaty's scale: this much more error, or this much less R²."""
CONSISTENT = 0.10
"""The consistency ratio below which judgements agree with each other."""
_RANDOM_INDEX = (0.0, 0.0, 0.58, 0.90, 1.12, 1.24, 1.32, 1.41, 1.45, 1.49)


def scores(y: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """The `CRITERIA` (4, m) of m columns of predictions (n, m)."""
    error = predicted - y[:, None]
    absolute, squared = np.abs(error).mean(axis=0), (error**2).mean(axis=0)
    return np.array([absolute, np.sqrt(squared), absolute * len(y), 1 - squared / (y.var() or 1.0)])


def judgements(lead: np.ndarray) -> np.ndarray:
    """Saaty's reciprocal matrix, from the lead of each row over each column (negative where it trails)."""
    grade = np.minimum(1 + np.round(np.abs(lead) / STEP), 9)
    return np.where(lead >= 0, grade, 1 / grade)


def priorities(matrix: np.ndarray) -> tuple[np.ndarray, float]:
    """A pairwise matrix's principal eigenvector, summing to 1, and its consistency ratio."""
    values, vectors = np.linalg.eig(matrix)
    first, size = values.real.argmax(), len(matrix)
    vector = np.abs(vectors[:, first].real)
    ratio = (values[first].real - size) / (size - 1) / _RANDOM_INDEX[size - 1] if size > 2 else 0.0
    return vector / vector.sum(), max(float(ratio), 0.0)


@dataclass(frozen=True)
class Hierarchy:
    """Goal, four criteria, m experts."""

    criteria_weights: np.ndarray
    matrices: np.ndarray
    """(4, m, m): how many times better the row's expert is than the column's."""
    priorities: np.ndarray
    """(4, m)"""
    consistency: np.ndarray
    """(4,): each matrix's consistency ratio."""

    @property
    def weights(self) -> np.ndarray:
        return self.criteria_weights @ self.priorities

    @property
    def total_consistency(self) -> float:
        """The matrices are of one size, so they share a random index and the ratios simply average."""
        return float(self.criteria_weights @ self.consistency)


def hierarchy(merit: np.ndarray, criteria_weights: Sequence[float]) -> Hierarchy:
    """Rank experts by their `scores` (4, m)."""
    importance = np.asarray(criteria_weights, float)
    if importance.shape != (len(CRITERIA),) or not (importance.min() >= 0 and 0 < importance.sum() < np.inf):
        raise ValueError("criteria_weights must be four numbers, none negative and not all zero.")
    errors, r2 = merit[:3] + 1e-12, merit[3]
    row, column = errors[:, :, None], errors[:, None, :]
    leads = [*(column - row) / np.minimum(row, column), r2[:, None] - r2]
    matrices = judgements(np.array(leads))
    vectors, ratios = zip(*map(priorities, matrices), strict=True)
    return Hierarchy(importance / importance.sum(), matrices, np.array(vectors), np.array(ratios))
