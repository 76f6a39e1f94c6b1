"""A second opinion on a learner's column: how much of it the answers bear out, whatever kind of rock this is.

A learner assumes that the answers follow the logs and the beds, and is as sure in rock where they do not. The referee
krigs the answers under many assumptions, and heeds each as far as it foretold every answer from those before it.
"""

from itertools import product

import numpy as np
from scipy.linalg import solve_triangular
from scipy.spatial.distance import cdist
from scipy.special import softmax

from fracstudio.algorithms.lithology.answers import Evidence
from fracstudio.algorithms.lithology.rock_features import evenly

MOST_HEARD = 100
"""Of more answers, an even sample is heard."""
UNLIKE = (0.15, 0.6)
"""How fast two cells cease to be alike as their logs part."""
BEDS = ((0.0, 1.0), (0.6, 0.005), (0.6, 0.1))
"""The say of the beds beside that of the logs, and how far it reaches, as a share of the well."""
NUGGETS = (0.01, 0.15, 0.7)
"""How much of an answer holds only for its own depth."""
EVERYWHERE = (0.1, 0.5)
"""How much of an answer holds for the whole well."""
TRUSTS = (0.5, 1.0)
"""How far the other wells are believed."""
LEAST_CHANCE = 0.005
TEMPERATURE = 2.0
"""None of the assumptions is quite true, so the best of them must not take all the say."""


class Referee:
    """By cell, `logs` are standardised and `warped` is the depth that jumps at each contact."""

    def __init__(self, logs: np.ndarray, warped: np.ndarray) -> None:
        self._logs = logs * np.sqrt(5 / (logs.var(axis=0).sum() or 1))
        self._along = warped / warped[-1]

    def upheld(self, evidence: Evidence, cells: np.ndarray, shown: np.ndarray) -> float:
        """The mean chance that these cells are of the classes that are shown there."""
        trusts = np.array(TRUSTS if evidence.prior.any() else [0.0])[:, None, None, None]
        expected = trusts * evidence.prior[cells]
        points = np.unique(evidence.answer, return_index=True)[1]
        if not len(points):
            return float(expected[..., np.arange(len(cells)), shown].mean())
        points = evenly(points, MOST_HEARD)
        answered, told, each = evidence.cells[points], evidence.one_hot[points], np.arange(len(points))

        # From here on, arrays are by trust, by kernel, by answer or cell, and by class.
        kernels = self._kernels(answered, answered)
        kernels[:, each, each] = 1
        roots = np.linalg.cholesky(kernels)
        inverses = np.array([solve_triangular(root, np.eye(len(each)), lower=True) for root in roots])
        news = inverses @ (told - trusts * evidence.prior[answered])

        # What is new in an answer is how far it lies from what those before it foretold.
        foretold = told - news * roots[:, each, each, None]
        known = (np.cumsum(told, axis=0) > told) | evidence.prior.any(axis=0)
        chances, of_new_class = _chances(foretold, known)
        codes = evidence.codes[points]
        likelihood = np.log(np.where(known[each, codes], chances[..., each, codes], of_new_class)).sum(axis=-1)

        chances, _ = _chances(expected + self._kernels(cells, answered) @ (inverses.mT @ news), np.True_)
        right = chances[..., np.arange(len(cells)), shown].mean(axis=-1)
        return float((softmax(likelihood / TEMPERATURE) * right).sum())

    def _kernels(self, cells: np.ndarray, others: np.ndarray) -> np.ndarray:
        """(assumptions, cells, others)."""
        distance = cdist(self._logs[cells], self._logs[others])
        apart = np.abs(self._along[cells, None] - self._along[others])
        by_logs = [(1 + unlike * distance) * np.exp(-unlike * distance) for unlike in UNLIKE]
        alike = np.array([(1 - say) * logs + say * np.exp(-apart / reach) for logs in by_logs for say, reach in BEDS])
        return np.concatenate([whole + (1 - whole) * (1 - own) * alike for own, whole in product(NUGGETS, EVERYWHERE)])


def _chances(kriged: np.ndarray, known: np.ndarray | np.bool_) -> tuple[np.ndarray, np.ndarray]:
    """Of each known class, and of a class that nobody has named: it gets what the kriging leaves unexplained."""
    kriged = kriged.clip(0)
    named, unnamed = (kriged + LEAST_CHANCE) * known, (1 - kriged.sum(axis=-1)).clip(0) + LEAST_CHANCE
    total = named.sum(axis=-1) + unnamed
    return named / total[..., None], unnamed / total
