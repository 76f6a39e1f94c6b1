"""Linear SVMs with the squared hinge loss, by Newton's method.

The work is in numpy's matrix products and solves, which release the GIL.
"""

from collections.abc import Sequence

import numpy as np

NEWTON_STEPS = 40


def fit_svms(features: np.ndarray, signs: np.ndarray, weights: np.ndarray, penalties: Sequence[float]) -> np.ndarray:
    """Minimise |w|^2 / 2 + C sum weight max(0, 1 - sign w.x)^2 for each C and each column of `signs`.

    `features` is (n, p), `signs` (n, m) of -1 and 1, and `penalties` ascend. Returns (len(penalties), p, m).
    """
    root = np.sqrt(weights)
    scaled = features * root[:, None]
    problem = _Dual(scaled) if len(scaled) < 2 * scaled.shape[1] and len(scaled) < 600 else _Primal(scaled)
    solutions = np.empty((len(penalties), scaled.shape[1], signs.shape[1]))
    for column, sign in enumerate(signs.T):
        w = np.zeros(scaled.shape[1])
        for row, penalty in enumerate(penalties):
            w = solutions[row, :, column] = _newton(problem, sign * root, 0.5 / penalty, w)
    return solutions


class _Primal:
    """Ridge regression on some of the rows, by a Gram matrix that is updated as they change."""

    def __init__(self, features: np.ndarray) -> None:
        self.features = features
        self._rows = np.zeros(len(features), bool)
        self._gram = np.zeros((features.shape[1],) * 2)

    def ridge(self, rows: np.ndarray, targets: np.ndarray, shrink: float) -> np.ndarray:
        added, dropped = self.features[rows & ~self._rows], self.features[self._rows & ~rows]
        self._gram += added.T @ added - dropped.T @ dropped
        self._rows = rows
        return np.linalg.solve(self._gram + shrink * np.eye(len(self._gram)), (targets * rows) @ self.features)


class _Dual:
    """The same by the rows' inner products, which is quicker where rows are few."""

    def __init__(self, features: np.ndarray) -> None:
        self.features = features
        self._products = features @ features.T

    def ridge(self, rows: np.ndarray, targets: np.ndarray, shrink: float) -> np.ndarray:
        products = self._products[rows][:, rows]
        return np.linalg.solve(products + shrink * np.eye(len(products)), targets[rows]) @ self.features[rows]


def _newton(problem: _Primal | _Dual, targets: np.ndarray, shrink: float, w: np.ndarray) -> np.ndarray:
    """Ridge regression on the rows inside the margin, again until these stay the same."""
    sign, margin = np.sign(targets), np.abs(targets)
    slack = margin - sign * (problem.features @ w)
    for _ in range(NEWTON_STEPS):
        goal = problem.ridge(slack > 0, targets, shrink)
        goal_slack = margin - sign * (problem.features @ goal)
        if np.array_equal(goal_slack > 0, slack > 0):
            return goal
        before = _loss(w, slack, shrink)
        while (after := _loss(goal, goal_slack, shrink)) > before * (1 + 1e-12):
            goal, goal_slack = (w + goal) / 2, (slack + goal_slack) / 2
        w, slack = goal, goal_slack
        if before - after < 1e-9 * before:
            break
    return w


def _loss(w: np.ndarray, slack: np.ndarray, shrink: float) -> float:
    inside = np.maximum(slack, 0)
    return float(shrink * w @ w + inside @ inside)
