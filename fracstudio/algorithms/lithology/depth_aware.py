"""The depth-aware learner: a Gaussian process on the answers, with a kernel that knows rock comes in beds."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import cholesky, solve_triangular
from scipy.spatial.distance import cdist

from fracstudio.algorithms.lithology import calibrations
from fracstudio.algorithms.lithology.answers import Evidence, Fit
from fracstudio.algorithms.lithology.confidence import margin
from fracstudio.algorithms.lithology.learner import Learner
from fracstudio.algorithms.lithology.rock_features import decay, likeness, scale_for, with_shape
from fracstudio.messages import tr

NOISE = 0.08
FAR = 4.0
"""A distance between features past which an answer says nothing."""
UNCOVERED = 0.15
"""If one question would bring the well this much nearer to an answer on average, it is asked first, however sure
the scores are: they cannot doubt in favour of a rock that nobody has named."""


class _Tuning(NamedTuple):
    unlike: float
    """How fast two cells cease to be alike as their features part."""
    bed: float
    trend: float
    """The weights of these two terms of the kernel."""
    close_call: float
    """The lead of the best score over which doubt falls away."""


WITHOUT_PRIOR = _Tuning(unlike=0.54, bed=0.26, trend=0.1, close_call=0.2)
WITH_PRIOR = _Tuning(unlike=0.8, bed=0.45, trend=0.03, close_call=0.3)
"""Other wells have taught the broad trends, so what is left for the answers to teach is more local."""


class DepthAwareLearner(Learner):
    """Labels a well from a few answers, knowing that rock comes in beds.

    It asks where an answer would remove the most doubt from the whole well. A Gaussian process spreads each answer
    to the depths that share its bed or have logs like it.

    Parameters
    ----------
    X : array-like of shape (n, curves)
        The logs, with NaN for gaps. Give resistivity as its logarithm.
    depth : array-like of shape (n,), optional
        In any unit and order. By default the rows are evenly spaced, from the top down.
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
    >>> learner = fs.DepthAwareLearner(gamma_ray)
    >>> for _ in range(4):
    ...     row = learner.ask()
    ...     learner.tell(row, core[row])
    >>> learner.predict()[[0, -1]].tolist()
    ['Sandstone', 'Shale']
    >>> learner
    <DepthAwareLearner: 40 rows, 4 answers>
    """

    calibration = calibrations.DEPTH_AWARE
    contradiction = 0.7
    pace = 0.9

    def __init__(self, X: ArrayLike, depth: ArrayLike | None = None, **options: Any) -> None:
        super().__init__(X, depth, **options)
        self._tuning = WITH_PRIOR if self.start.classes else WITHOUT_PRIOR
        features = with_shape(self._logs * _telling(self._logs, self.start.probabilities))
        features *= scale_for(features)
        self._features = features.astype(np.float32)
        self._lengths = (self._features**2).sum(axis=1)
        self._along = np.stack([self._height, self._warped]).astype(np.float32)
        self._leeway = self.start.leeway
        self._node_kernel = self._kernel(self.nodes, self.nodes) * np.outer(*[self._leeway[self.nodes]] * 2)
        self._node_distances = cdist(features[self.nodes], features[self.nodes]).astype(np.float32)
        # A depth on a contact is hard for anyone to name.
        self._clear = 1 / (1 + 0.3 * np.maximum(self._contacts, np.r_[self._contacts[1:], 0])[self.nodes])
        self._columns: dict[int, np.ndarray] = {}

    def _kernel(self, cells: np.ndarray, others: np.ndarray | slice) -> np.ndarray:
        """Two cells are likely to share a class if their logs are alike, more so nearby, or if they share a bed."""
        product = self._features[cells] @ self._features[others].T
        distance = np.sqrt((self._lengths[cells, None] + self._lengths[others] - 2 * product).clip(0))
        height, warped = (np.abs(along[cells, None] - along[others]) for along in self._along)
        unlike, bed, trend, _ = self._tuning
        alike = likeness(unlike * distance)
        alike_nearby = alike * decay(height / 0.45)
        alike_beside = decay(distance / 1.5 + height / 0.1)
        return 0.43 * alike + 0.23 * alike_nearby + 0.08 * alike_beside + bed * decay(warped / 8) + trend * product

    def _kernel_rows(self, cells: np.ndarray) -> np.ndarray:
        """(points, cells). Each row is computed alone, so its rounding does not depend on what came before."""
        known = self._columns
        self._columns = {
            cell: known[cell] if cell in known else self._kernel(np.array([cell]), slice(None))[0]
            for cell in cells.tolist()
        }
        return np.array([self._columns[cell] for cell in cells.tolist()], np.float32).reshape(-1, len(self._logs))

    def _fit(self, evidence: Evidence) -> Fit:
        leeway = self._leeway
        if not len(evidence.cells):
            explained = np.zeros((0, len(self.nodes)), np.float32)
            return Fit(evidence.prior, evidence.one_hot, np.ones(len(self._logs)), explained)
        rows, told, own_leeway = self._kernel_rows(evidence.cells), evidence.one_hot, leeway[evidence.cells]
        kernel = rows[:, evidence.cells].astype(float) * own_leeway[:, None] * own_leeway
        noise = np.full(len(told), NOISE)

        root, weights, trust = _solve(kernel, noise, told, evidence.prior[evidence.cells])
        against = told - _left_out(root.T @ root, weights, evidence.answer)
        excess = (against.max(axis=1) - (against * told).sum(axis=1) - self.contradiction).clip(0) * ~evidence.firm
        if excess.any():
            root, weights, trust = _solve(kernel, noise + 8 * excess**2, told, evidence.prior[evidence.cells])

        scores = trust * evidence.prior + ((weights.T * own_leeway).astype(np.float32) @ rows * leeway).T
        own = 0.74 + self._tuning.bed + self._tuning.trend * self._lengths  # the kernel of a cell with itself
        nearest = np.full(len(own), -np.inf, np.float32)
        for row, cell in zip(rows, evidence.cells, strict=True):
            np.maximum(nearest, row - own[cell] / 2, out=nearest)
        explained = (root * own_leeway).astype(np.float32) @ rows[:, self.nodes] * leeway[self.nodes]
        return Fit(scores, against, (own / 2 - nearest).clip(0, 1), explained)

    def _choose(self, evidence: Evidence, fit: Fit, eligibility: np.ndarray, count: int) -> Iterator[tuple[int, str]]:
        covariance = self._node_kernel - fit.details.T @ fit.details
        scores = fit.scores[self.nodes]
        doubt = np.exp(-margin(scores) / self._tuning.close_call)
        stake, appeal = (doubt * self._node_weights).astype(np.float32), eligibility * self._clear
        unseen = self._node_weights * (1 - evidence.prior[self.nodes].sum(axis=1)) / self._node_weights.sum()
        answered = cdist(self._features[evidence.cells], self._features[self.nodes])
        nearest = answered.min(axis=0, initial=FAR).astype(np.float32)
        reason: str
        for remaining in range(count, 0, -1):
            variance = covariance.diagonal() + NOISE
            covered = (nearest - self._node_distances).clip(0) @ unseen.astype(np.float32)
            if (covered * eligibility).max() > UNCOVERED:
                gain, reason = covered, tr("Much of the well looks like this, and no answer covers it yet.")
            else:
                gain, reason = stake @ np.square(covariance) / variance * doubt**0.25, ""
            node = int(np.where(appeal > 0, gain * appeal, -1).argmax())
            yield node, reason or _reason(evidence, scores[node])
            appeal[node] = eligibility[node] = 0
            if remaining > 1:
                covariance -= np.outer(covariance[node], covariance[node] / variance[node])
                nearest = np.minimum(nearest, self._node_distances[node])


def _telling(logs: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """A weight for each curve: the share of its variance that lies between the rocks that other wells foresee.

    Every curve keeps some weight, since it may show a rock that they lack.
    """
    if not prior.size:
        return np.ones(logs.shape[1])
    centred, amounts = logs - logs.mean(axis=0), prior.sum(axis=0).clip(1e-9)
    between = (np.square(prior.T @ centred) / amounts[:, None]).sum(axis=0) / amounts.sum()
    return 0.1 + between / centred.var(axis=0).clip(1e-9)


def _solve(
    kernel: np.ndarray, noise: np.ndarray, told: np.ndarray, prior: np.ndarray
) -> tuple[np.ndarray, np.ndarray, float]:
    """The inverse Cholesky factor, the points' weights by class, and how far the answers bear the prior out."""
    root = solve_triangular(cholesky(kernel + np.diag(noise), lower=True), np.eye(len(noise)), lower=True)
    told, prior = root @ told, root @ prior
    trust = float(np.clip((8 + (prior * told).sum()) / (8 + (prior * prior).sum()), 0, 1))
    return root, root.T @ (told - trust * prior), trust


def _left_out(precision: np.ndarray, weights: np.ndarray, answer: np.ndarray) -> np.ndarray:
    """The residual of each point, had its whole answer not been given."""
    residuals = weights / precision.diagonal()[:, None]
    for first, size in zip(*np.unique(answer, return_index=True, return_counts=True)[1:], strict=True):
        if size > 1:
            own = slice(first, first + size)
            residuals[own] = np.linalg.solve(precision[own, own], weights[own])
    return residuals


def _reason(evidence: Evidence, scores: np.ndarray) -> str:
    if len(scores) > 1 and margin(scores[None])[0] < 0.3:
        second, best = (evidence.classes[code] for code in np.argsort(scores, kind="stable")[-2:])
        return tr(
            "It is a close call between {best} and {second}, and the answer settles similar rock too.",
            best=best,
            second=second,
        )
    return tr("It stands for many depths that are still in doubt.")
