"""ALCL: active learning from four clusterings and a linear regression (Wang, Wu and Min, 2020)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import nnls
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from fracstudio.algorithms.lithology import calibrations
from fracstudio.algorithms.lithology.alcl_clusters import cluster
from fracstudio.algorithms.lithology.answers import Evidence, Fit
from fracstudio.algorithms.lithology.confidence import margin
from fracstudio.algorithms.lithology.learner import Learner
from fracstudio.messages import tr

THRESHOLD = 0.8
NEIGHBOURS = 3
MOST_CLUSTERS = 100


class ALCL(Learner):
    """Labels a well from a few answers, by the method of Wang, Wu and Min (2020).

    Four clusterings divide the well. It asks about the core of each cluster, and then about the depths on which
    they disagree and the density peaks. `DepthAwareLearner` has the same methods, and needs fewer answers.

    Parameters
    ----------
    X : array-like of shape (n, curves)
        The logs, with NaN for gaps. Give resistivity as its logarithm.
    depth : array-like of shape (n,), optional
        In any unit and order. By default the rows are evenly spaced, from the top down.
    budget : int, optional
        The questions that are planned, which sets the number of clusters. By default 5 % of the rows, up to 50.
    seed : int, default 0
        Seeds the clusterings.
    askable : array-like of bool, shape (n,), optional
        The rows that may be asked about. By default, all that have a value.
    prior : Prior, optional
        What other wells say of each row. The lithology analysis gives it.
    finest : float, default 0
        Samples that are closer than this, in the unit of `depth`, are averaged.

    Examples
    --------
    >>> gamma_ray = [[30.0]] * 20 + [[120.0]] * 20
    >>> core = ["Sandstone"] * 20 + ["Shale"] * 20
    >>> learner = fs.ALCL(gamma_ray)
    >>> for _ in range(4):
    ...     row = learner.ask()
    ...     learner.tell(row, core[row])
    >>> learner.predict()[[0, -1]].tolist()
    ['Sandstone', 'Shale']
    >>> learner
    <ALCL: 40 rows, 4 answers>
    """

    calibration = calibrations.ALCL
    contradiction = 0.95
    pace = 0.25

    def __init__(
        self, X: ArrayLike, depth: ArrayLike | None = None, *, budget: int | None = None, seed: int = 0, **options: Any
    ) -> None:
        super().__init__(X, depth, **options)
        features = np.c_[self._logs, self._height]
        points = features[self.nodes]
        planned = min(0.05 * self.askable.sum(), 50) if budget is None else budget
        self._count = min(max(round(0.6 * planned), 2), MOST_CLUSTERS, len(np.unique(points, axis=0)))
        self._distances = cdist(points, points)
        self._clusters, self._priority = cluster(points, self._distances, self._count, seed)
        self._cores = self._common_cores()
        reach, self._near_nodes = KDTree(points).query(features, range(1, min(NEIGHBOURS, len(points)) + 1))
        self._near_weights = _shares(1 / (reach + 1e-9))

    def weights(self) -> np.ndarray:
        """The say of K-Means, density peaks, fuzzy c-means and Ward, which sum to 1."""
        return self._current().fit.details[1]

    def _common_cores(self) -> list[np.ndarray]:
        """By cluster, the nodes that most clusterings put in it, the most central first."""
        base = self._clusters[0]
        agreement, cores = (self._clusters == base).sum(axis=0), []
        for number in range(self._count):
            core = np.flatnonzero((base == number) & (agreement == agreement[base == number].max(initial=0)))
            cores.append(core[np.argsort(self._distances[np.ix_(core, core)].sum(axis=1), kind="stable")])
        return cores

    def _fit(self, evidence: Evidence) -> Fit:
        if not len(evidence.cells):
            return Fit(evidence.prior, evidence.one_hot, np.ones(len(self._logs)), (None, np.full(4, 0.25)))
        nodes = self._near_nodes[evidence.cells, 0]
        told = np.zeros((len(self.nodes), len(evidence.classes)))
        np.add.at(told, nodes, evidence.one_hot)
        answered = told.any(axis=1)

        votes = self._pseudo_labels(told, evidence.prior[self.nodes])[self._clusters]
        weights = nnls(votes[:, answered].reshape(4, -1).T, _shares(told[answered]).ravel())[0]
        weights = weights / weights.sum() if weights.any() else np.full(4, 0.25)
        vote = np.tensordot(weights, votes, 1)
        vote[answered] = _shares(told[answered])
        decided = answered | (vote.max(axis=1) >= THRESHOLD)

        labels = _winners(vote)
        labels[~decided] = _nearest_vote(self._distances[np.ix_(~decided, decided)], labels[decided], NEIGHBOURS)
        support = _nearest_vote(self._distances[:, nodes], evidence.one_hot, 5)
        at_nodes = _winners(labels) * (0.2 + 0.4 * support + 0.4 * votes.mean(axis=0))
        scores = np.einsum("ij,ijk->ik", self._near_weights, at_nodes[self._near_nodes])

        apart = np.where(evidence.answer[:, None] == evidence.answer, np.inf, self._distances[np.ix_(nodes, nodes)])
        novelty = np.tanh(self._distances[nodes].min(axis=0) / 3)[self._near_nodes[:, 0]]
        return Fit(scores, _nearest_vote(apart, evidence.one_hot, 5), novelty, (votes, weights))

    def _pseudo_labels(self, told: np.ndarray, prior: np.ndarray) -> np.ndarray:
        """(clusters, classes), one-hot: from answers in the core, else in the cluster, else from other wells."""
        said = np.zeros((self._count, told.shape[1]))
        for number, core in enumerate(self._cores):
            members = self._clusters[0] == number
            said[number] = told[core].sum(axis=0) + 1e-3 * told[members].sum(axis=0) + 1e-7 * prior[members].sum(axis=0)
        return _winners(said)

    def _choose(self, evidence: Evidence, fit: Fit, eligibility: np.ndarray, count: int) -> Iterator[tuple[int, str]]:
        taken = list(self._near_nodes[evidence.cells, 0])
        votes = fit.details[0]
        confused = votes.sum(axis=0).max(axis=1) <= 2 if votes is not None else np.zeros(len(eligibility), bool)
        doubt = 1.1 - margin(fit.scores[self.nodes])
        for _ in range(count):
            node, reason = self._next(taken, eligibility, confused * doubt)
            yield node, reason
            taken.append(node)
            eligibility[node] = 0

    def _next(self, taken: list[int], eligibility: np.ndarray, confusion: np.ndarray) -> tuple[int, str]:
        fresh = eligibility > 0.5
        for core in sorted(self._cores, key=len, reverse=True):
            if fresh[core].any() and set(taken).isdisjoint(core.tolist()):
                return int(core[fresh[core]][0]), tr("It is the centre of a cluster that has no answer yet.")
        if len(taken) % 2 and (confusion * eligibility).any():
            novelty = self._distances[taken].min(axis=0) + 1e-9
            return int((confusion * eligibility * novelty).argmax()), tr("The four clusterings disagree about it.")
        node = int(((self._priority + 1e-9) * eligibility).argmax())
        return node, tr("It is a density peak: much rock is like it, and no denser rock is near.")


def _shares(amounts: np.ndarray) -> np.ndarray:
    return amounts / amounts.sum(axis=1, keepdims=True).clip(1e-300)


def _winners(scores: np.ndarray) -> np.ndarray:
    """One-hot for each row's best class; zeros for a row of zeros."""
    return np.eye(scores.shape[1])[scores.argmax(axis=1)] * scores.any(axis=1, keepdims=True)


def _nearest_vote(distances: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
    """For each row of `distances`, the shares of the classes among its nearest columns, the nearer counting more."""
    nearest = np.argpartition(distances, min(count, len(labels)) - 1, axis=1)[:, :count]
    weights = 1 / (np.take_along_axis(distances, nearest, axis=1) + 0.1)
    return np.einsum("ij,ijk->ik", _shares(weights), labels[nearest])
