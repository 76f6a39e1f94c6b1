"""Supervised k-means: parts that hold every class, with centres near the boundary between them.

    objective = sum_i |x_i - c(i)|^2  +  lambda1 sum_j imbalance_j  +  lambda2 sum_j D_j

A part's imbalance is the sum over classes of |count - mean count|, which for two classes is |sum y|.
D_j is the distance from centre j to the nearest sample of the class that lies farthest from it.
"""

from dataclasses import dataclass

import numpy as np

from fracstudio.algorithms.sksvm.kernels import move_samples

ROUNDS = 15
TOLERANCE = 2e-3
"""The share of the objective that a round must gain for another to follow."""


@dataclass(frozen=True)
class Partition:
    centres: np.ndarray
    """(k, d)."""
    parts: np.ndarray
    """(n,): each training sample's part, which need not be that of its nearest centre."""
    spread: float
    """The mean squared distance to the centres of plain k-means."""
    objective: tuple[float, ...]
    """At the start, and after each round."""


def squared_distances(X: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """(n, k)."""
    distances = X @ (-2 * centres.T)
    distances += np.einsum("ij,ij->i", X, X)[:, None]
    distances += np.einsum("ij,ij->i", centres, centres)
    return np.maximum(distances, 0, out=distances)


def supervised_kmeans(
    X: np.ndarray, classes: np.ndarray, k: int, rng: np.random.Generator, balance: float = 0.25, boundary: float = 0.5
) -> Partition:
    """Part `X` (n, d), whose `classes` are integers. With both weights 0 this is plain k-means."""
    classes = np.unique(classes, return_inverse=True)[1].astype(np.int64)
    members = [np.flatnonzero(classes == each) for each in range(classes.max() + 1)]
    centres = _kmeans(X, k, rng)
    distances = squared_distances(X, centres)
    parts = distances.argmin(axis=1).astype(np.int64)
    spread = float(distances.min(axis=1).mean())
    lambda1, lambda2 = balance * spread, boundary * np.sqrt(spread) * len(X) / k
    counts = np.zeros((k, len(members)), np.int64)
    np.add.at(counts, (parts, classes), 1)

    def objective() -> float:
        imbalance = np.abs(counts - counts.mean(axis=1, keepdims=True)).sum()
        reach = _reach(distances, members)[0].sum()
        return float(distances[np.arange(len(X)), parts].sum() + lambda1 * imbalance + lambda2 * reach)

    history = [objective()]
    for _ in range(ROUNDS):
        move_samples(distances, classes, parts, counts, lambda1)
        centres, distances = _move_centres(X, members, parts, centres, distances, lambda2)
        history.append(objective())
        if history[-2] - history[-1] <= TOLERANCE * history[-1]:
            break
    return Partition(centres, parts, spread, tuple(history))


def _kmeans(X: np.ndarray, k: int, rng: np.random.Generator) -> np.ndarray:
    """Lloyd's rounds from k-means++ seeds. scikit-learn's costs more in set-up than this does in all."""
    seeds, nearest = [X[rng.integers(len(X))]], np.full(len(X), np.inf)
    for _ in range(k - 1):
        nearest = np.minimum(nearest, squared_distances(X, seeds[-1][None])[:, 0])
        odds = nearest.cumsum()
        seeds.append(X[np.searchsorted(odds, rng.random() * odds[-1])])
    centres, last = np.array(seeds), np.inf
    for _ in range(ROUNDS):
        distances = squared_distances(X, centres)
        parts = distances.argmin(axis=1)
        centres = _means(X, parts, centres)[0]
        inertia = distances[np.arange(len(X)), parts].sum()
        if last - inertia <= TOLERANCE * inertia:
            break
        last = inertia
    return centres


def _means(X: np.ndarray, parts: np.ndarray, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each part's mean and size. An empty part keeps its centre."""
    member = np.zeros((len(centres), len(X)))
    member[parts, np.arange(len(X))] = 1
    sizes = member.sum(axis=1)
    return np.where(sizes[:, None] > 0, member @ X / np.maximum(sizes, 1)[:, None], centres), sizes


def _reach(distances: np.ndarray, members: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Each centre's D, and the row of the sample that sets it."""
    columns = np.arange(distances.shape[1])
    nearest = np.array([rows[distances[rows].argmin(axis=0)] for rows in members])
    rows = nearest[distances[nearest, columns].argmax(axis=0), columns]
    return np.sqrt(distances[rows, columns]), rows


def _move_centres(
    X: np.ndarray,
    members: list[np.ndarray],
    parts: np.ndarray,
    centres: np.ndarray,
    distances: np.ndarray,
    lambda2: float,
) -> tuple[np.ndarray, np.ndarray]:
    """Try points from each part's mean toward the sample that sets its D, and keep only what is better."""
    means, sizes = _means(X, parts, centres)
    reach, rows = _reach(distances, members)
    lowest = sizes * ((centres - means) ** 2).sum(axis=1) + lambda2 * reach
    toward = X[rows] - means
    length = np.maximum(np.linalg.norm(toward, axis=1), 1e-12)
    step = np.minimum(lambda2 / (2 * np.maximum(sizes, 1)), length)
    for share in (1.0, 0.5, 0.0):
        tried = means + toward * (share * step / length)[:, None]
        tried_distances = squared_distances(X, tried)
        cost = sizes * (share * step) ** 2 + lambda2 * _reach(tried_distances, members)[0]
        better = cost < lowest
        centres = np.where(better[:, None], tried, centres)
        distances = np.where(better, tried_distances, distances)
        lowest = np.minimum(cost, lowest)
    return centres, np.ascontiguousarray(distances)
