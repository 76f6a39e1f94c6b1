"""A second opinion on a learner's column: how much of it the answers bear out, whatever kind of rock this is.

A learner assumes that the answers follow the logs and the beds, and is as sure in rock where they do not. The referee
kriges the answers under many assumptions, and heeds each as far as it foretold every answer from those before it.
"""

from itertools import product

import numpy as np
from scipy.linalg import solve_triangular
from scipy.spatial.distance import cdist
from scipy.special import softmax

from fracstudio.algorithms.lithology.answers import Evidence
from fracstudio.algorithms.lithology.rock_features import decay, evenly, likeness, scale_for

MOST_HEARD = 100
"""Of more answers, an even sample is heard."""
UNLIKE = (0.15, 0.6)
"""How fast two cells cease to be alike as their logs part."""
BEDS = ((0.0, 1.0), (0.6, 0.005), (0.6, 0.1))
"""The say of the beds beside that of the logs, and how far it reaches, as a share of the well's warped depth."""
NUGGETS = (0.01, 0.15, 0.7)
"""How much of an answer holds only for its own depth."""
EVERYWHERE = (0.1, 0.5)
"""How much of an answer holds for the whole well."""
TRUSTS = (0.5, 1.0)
"""How far the other wells are believed."""
LEAST_CHANCE = 0.005
"""No class is ruled out, or one slip of the geologist would silence an assumption."""
TEMPERATURE = 2.0
"""None of the assumptions is quite true, so the best of them must not take all the say."""


class Referee:
    """By cell, `logs` are standardised and `warped` is the depth that jumps at each contact."""

    def __init__(self, logs: np.ndarray, warped: np.ndarray) -> None:
        self._logs = logs * scale_for(logs)
        self._along = warped / warped[-1]

    def upheld(self, evidence: Evidence, cells: np.ndarray, shown: np.ndarray) -> float:
        """The mean chance that these cells are of the classes that are shown there."""
        trusts = np.array(TRUSTS if evidence.prior.any() else [0.0])[:, None, None, None]
        expected = trusts * evidence.prior[cells]
        if not len(evidence.cells):
            return float(expected[..., np.arange(len(cells)), shown].mean())
        # An interval is heard at its middle alone: all its points would count one look at the rock many times.
        points = evenly(np.unique(evidence.answer, return_index=True)[1], MOST_HEARD)
        answered, told, each = evidence.cells[points], evidence.one_hot[points], np.arange(len(points))

        kernels = self._kernels(answered, answered)
        kernels[:, each, each] = 1  # This adds the nugget.
        roots = np.linalg.cholesky(kernels)
        inverses = np.array([solve_triangular(root, np.eye(len(each)), lower=True) for root in roots])
        # From here on, arrays are by trust, by kernel, by answer or cell, and by class.
        surprises = inverses @ (told - trusts * evidence.prior[answered])

        # An answer's surprise is how far it lies from what those before it foretold.
        foretold = told - surprises * roots[:, each, each, None]
        # A class is known once an earlier answer or the other wells have named it.
        known = (np.cumsum(told, axis=0) > told) | evidence.prior.any(axis=0)
        chances, of_new_class = _class_chances(foretold, known)
        codes = evidence.codes[points]
        of_answer = np.where(known[each, codes], chances[..., each, codes], of_new_class)
        likelihood = np.log(of_answer).sum(axis=-1)

        chances, _ = _class_chances(expected + self._kernels(cells, answered) @ (inverses.mT @ surprises), np.True_)
        right = chances[..., np.arange(len(cells)), shown].mean(axis=-1)
        return float((softmax(likelihood / TEMPERATURE) * right).sum())

    def _kernels(self, cells: np.ndarray, others: np.ndarray) -> np.ndarray:
        """(assumptions, cells, others)."""
        distance = cdist(self._logs[cells], self._logs[others])
        apart = np.abs(self._along[cells, None] - self._along[others])
        by_logs = [likeness(unlike * distance) for unlike in UNLIKE]
        alike = np.array([(1 - say) * logs + say * decay(apart / reach) for logs in by_logs for say, reach in BEDS])
        return np.concatenate([whole + (1 - whole) * (1 - own) * alike for own, whole in product(NUGGETS, EVERYWHERE)])


def _class_chances(kriged: np.ndarray, known: np.ndarray | np.bool_) -> tuple[np.ndarray, np.ndarray]:
    """Of each known class, and of a class that nobody has named: it gets what the kriging leaves unexplained."""
    kriged = kriged.clip(0)
    named, unnamed = (kriged + LEAST_CHANCE) * known, (1 - kriged.sum(axis=-1)).clip(0) + LEAST_CHANCE
    total = named.sum(axis=-1) + unnamed
    return named / total[..., None], unnamed / total
