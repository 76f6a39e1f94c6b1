"""One linear model a part, as one linear model on wider features.

Blended, the features are x and a constant, which all parts share, and for each part j its membership m_j
times (x - c_j), m_j itself, and a bump around c_j. With hard parts m_j is 1 for the nearest centre, else 0,
and nothing is shared: the SVM on these features falls apart into the paper's separate SVMs.
"""

from dataclasses import dataclass

import numpy as np

from fracstudio.algorithms.sksvm.clustering import squared_distances

# A feature's size sets how little its weight is held back.
SHARED_SLOPE, OFFSET, BUMP = 0.7, 3.0, 6.0
SOFTNESS = 16.0


@dataclass(frozen=True)
class Parts:
    centres: np.ndarray
    """(k, d)."""
    spread: float
    blend: bool

    def features(self, X: np.ndarray) -> np.ndarray:
        """(n, p) for `X` (n, d)."""
        member, bumps = self._memberships(X)
        local = member.T[:, :, None] * (X[:, None, :] - self.centres)
        blocks = [local.reshape(len(X), -1), OFFSET * member.T]
        if self.blend:
            blocks += [BUMP * bumps.T, SHARED_SLOPE * X, np.full((len(X), 1), OFFSET)]
        return np.hstack(blocks)

    def lines(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each part's slopes (k, d, m) and intercepts (k, m), from the SVMs' `weights` (p, m)."""
        k, d = self.centres.shape
        slopes = weights[: k * d].reshape(k, d, -1)
        intercepts = OFFSET * weights[k * d : k * d + k] - np.einsum("kd,kdm->km", self.centres, slopes)
        if self.blend:
            return slopes + SHARED_SLOPE * weights[-d - 1 : -1], intercepts + OFFSET * weights[-1]
        return slopes, intercepts

    def decide(self, X: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """`features(X) @ weights`, without making the features."""
        k, d = self.centres.shape
        member, bumps = self._memberships(X)
        slopes, intercepts = self.lines(weights)
        mixed = (slopes.reshape(k, -1).T @ member).reshape(d, -1, len(X))
        values = np.einsum("dmn,dn->mn", mixed, np.ascontiguousarray(X.T)) + intercepts.T @ member
        if self.blend:
            values += BUMP * weights[k * d + k : k * d + 2 * k].T @ bumps
        return values.T

    def _memberships(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Memberships and bumps, each (k, n). They use no labels, so that training sees what prediction will."""
        distances = squared_distances(self.centres, X)
        if not self.blend:
            return 1.0 * (np.arange(len(distances))[:, None] == distances.argmin(axis=0)), np.empty(0)
        distances /= max(self.spread, 1e-3)
        member = np.exp((distances.min(axis=0) - distances) * (X.shape[1] / SOFTNESS))
        member /= member.sum(axis=0)
        return member, np.exp(-0.5 * distances)
