"""What the experts see: standardised, ranked and perhaps reduced features, and a standardised target."""

import numpy as np
from scipy.spatial.distance import cdist

from fracstudio.algorithms.hecm.experts import KERNEL_ROWS, spread_rows

REACH = 1.0
"""Features are held this many standard deviations beyond the training range: nothing extrapolates far."""
RANGE_MARGIN = 0.1
"""A log is in range up to this share of the training range beyond either end."""
FAR = 3.0
"""Rock is in range within this many standard deviations of a sample, or more where the samples lie far apart."""


def _scale(values: np.ndarray) -> np.ndarray:
    """The standard deviation down the rows; infinite where there is only rounding, which silences a constant."""
    spread = values.std(axis=0)
    return np.where(spread > 1e-12 * np.abs(values).max(axis=0), spread, np.inf)


class Features:
    """Ranking, z-scores and principal components of the first `logs` columns of X; the rest is context."""

    def __init__(self, X: np.ndarray, y: np.ndarray, logs: int, keep: int | None, variance: float | None) -> None:
        self._mean, self._scale = X.mean(axis=0), _scale(X)
        Z = (X - self._mean) / self._scale
        self._low, self._high = Z.min(axis=0), Z.max(axis=0)
        self.correlation = (y - y.mean()) @ Z[:, :logs] / len(y) / _scale(y)
        self.ranking = np.argsort(-np.abs(self.correlation), kind="stable")
        self.kept = np.sort(self.ranking[:keep])
        plain = Z[:, self.kept]
        _, singular, axes = np.linalg.svd(plain, full_matrices=False)
        self.explained = singular**2 / ((singular**2).sum() or 1.0)
        self.loadings = axes * np.where(axes.sum(axis=1) < 0, -1, 1)[:, None]
        self.components = 0
        """How many components stand in for the logs; 0 if the logs are used as they are."""
        if variance:
            self.components = min(int(np.searchsorted(self.explained.cumsum(), variance)) + 1, len(axes))
        self._seen_rows = spread_rows(len(X), KERNEL_ROWS)
        self._seen = plain[self._seen_rows]
        neighbour = np.sort(cdist(self._seen, self._seen))[:, 1]
        self._far = max(FAR, 2 * np.quantile(neighbour, 0.95))

    def views(self, X: np.ndarray) -> dict[bool, np.ndarray]:
        """The experts' inputs, with context (True) and without."""
        Z = np.clip((X - self._mean) / self._scale, self._low - REACH, self._high + REACH)
        plain = Z[:, self.kept]
        return {True: Z, False: plain @ self.loadings[: self.components].T if self.components else plain}

    def distance(self, X: np.ndarray, hidden: np.ndarray | None = None) -> np.ndarray:
        """From each row's logs to the nearest training sample that is not `hidden`, in standard deviations."""
        seen = self._seen if hidden is None else self._seen[~hidden[self._seen_rows]]
        return cdist(self._logs(X), seen if len(seen) else self._seen).min(axis=1)

    def in_range(self, X: np.ndarray, distance: np.ndarray) -> np.ndarray:
        """Whether each log lies in its training range, and some training sample has a like mix of them."""
        low, high = self._low[self.kept], self._high[self.kept]
        inside = np.abs(self._logs(X) - (low + high) / 2) <= (0.5 + RANGE_MARGIN) * (high - low)
        return inside.all(axis=1) & (distance <= self._far)

    def _logs(self, X: np.ndarray) -> np.ndarray:
        return (X[:, self.kept] - self._mean[self.kept]) / self._scale[self.kept]


def _skew(values: np.ndarray) -> float:
    return float((((values - values.mean()) / _scale(values)) ** 3).mean())


class Target:
    """The scale on which the target is fitted: its logarithm if it is non-negative and that cures a skew."""

    def __init__(self, y: np.ndarray, may_log: bool, most_zeros: float) -> None:
        self.logarithmic = False
        # Among many zeros the logarithm tells only zero from the rest, and its median collapses to nothing.
        if may_log and y.min() >= 0 and y.max() > 0 and (y == 0).mean() <= most_zeros:
            self._offset = y[y > 0].min() / 2 if y.min() == 0 else 0.0
            self.logarithmic = _skew(y) > max(1.0, abs(_skew(np.log(y + self._offset))))
        raw = self.unscaled(y)
        self._mean, self._spread = raw.mean(), raw.std()

    def unscaled(self, y: np.ndarray) -> np.ndarray:
        """On the fitted scale, but not yet standardised."""
        return np.log(y + self._offset) if self.logarithmic else y

    def forward(self, y: np.ndarray) -> np.ndarray:
        return (self.unscaled(y) - self._mean) / (self._spread or 1.0)

    def back(self, t: np.ndarray) -> np.ndarray:
        raw = t * self._spread + self._mean
        return np.maximum(np.exp(raw) - self._offset, 0) if self.logarithmic else raw
