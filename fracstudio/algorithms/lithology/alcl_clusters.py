"""The four clusterings of ALCL, numbered alike."""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, ward
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist, squareform
from sklearn.cluster import KMeans


class Clusterings(NamedTuple):
    labels: np.ndarray
    """(4, n): K-Means, density peaks, fuzzy c-means and Ward."""
    priority: np.ndarray
    """Local density times the distance to a denser sample."""


def cluster(points: np.ndarray, distances: np.ndarray, count: int, seed: int) -> Clusterings:
    """`distances` is the square matrix of the points' distances."""
    if count < 2:
        return Clusterings(np.zeros((4, len(points)), int), np.ones(len(points)))
    base = KMeans(count, n_init=3, random_state=seed).fit_predict(points)
    peaks, priority = density_peaks(distances, count)
    merged = fcluster(ward(squareform(distances, checks=False)), count, "maxclust") - 1
    others = (peaks, fuzzy_c_means(points, count, seed), merged)
    return Clusterings(np.stack([base, *(align(labels, base, count) for labels in others)]), priority)


def density_peaks(distances: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Labels and priorities. The samples of highest priority are the centres; the rest follow a denser neighbour."""
    cut_off = np.quantile(squareform(distances, checks=False), 0.02)
    density = (distances <= cut_off).sum(axis=1)
    order = np.argsort(-density, kind="stable")
    to_denser = np.where(np.tri(len(order), k=-1, dtype=bool), distances[np.ix_(order, order)], np.inf)
    leader, reach = order[to_denser.argmin(axis=1)], to_denser.min(axis=1)
    reach[0] = 2 * distances.max() + 1
    priority = np.empty(len(order))
    priority[order] = density[order] * reach
    labels = np.full(len(order), -1)
    labels[np.argsort(-priority, kind="stable")[:count]] = np.arange(count)
    for sample, denser in zip(order, leader, strict=True):
        if labels[sample] < 0:
            labels[sample] = labels[denser]
    return labels, priority


def fuzzy_c_means(points: np.ndarray, count: int, seed: int) -> np.ndarray:
    """Each point's strongest membership, with fuzzifier 2."""
    centres = points[np.random.default_rng(seed).choice(len(points), count, replace=False)]
    for _ in range(50):
        closeness = 1 / (cdist(points, centres, "sqeuclidean") + 1e-9)
        pull = (closeness / closeness.sum(axis=1, keepdims=True)) ** 2
        centres = pull.T @ points / pull.sum(axis=0)[:, None]
    return closeness.argmax(axis=1)


def align(labels: np.ndarray, base: np.ndarray, count: int) -> np.ndarray:
    """The labels, renumbered to overlap the base clustering's as much as they can."""
    overlap = np.bincount(labels * count + base, minlength=count * count).reshape(count, count)
    return linear_sum_assignment(overlap, maximize=True)[1][labels]
