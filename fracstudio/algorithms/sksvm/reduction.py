"""GA-FCM: the attributes on which fuzzy c-means, left to itself, best finds the classes."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import linear_sum_assignment

from fracstudio.algorithms.sksvm.classifier import even_sample
from fracstudio.algorithms.sksvm.scaling import Scaling
from fracstudio.progress import Progress

POPULATION, GENERATIONS = 24, 20
FCM_ROUNDS = 40
MOST_ROWS = 600


def reduce_attributes(X: np.ndarray, y: np.ndarray, seed: int = 0, progress: Progress | None = None) -> np.ndarray:
    """Which columns of `X` (n, d) to keep, as (d,) of bool. Of equally good subsets the smallest wins.

    Every subset is tried where they are fewer than the genetic search would try.
    """
    progress, classes = progress or Progress(), np.unique(y, return_inverse=True)[1]
    rows, count = even_sample(classes, MOST_ROWS), X.shape[1]
    scores = Scaling(X[rows], bend=False)(X[rows])
    rng = np.random.default_rng(seed)
    start = rng.normal(0, 0.5, (classes.max() + 1, count))

    def fitness(subsets: np.ndarray) -> np.ndarray:
        size = subsets.sum(axis=1)
        return np.where(size > 0, _recognised(scores, classes[rows], subsets, start) - size / (count + 1), -1)

    if 2**count > POPULATION * GENERATIONS:
        return _evolve(fitness, count, rng, progress)
    subsets = (np.arange(1, 2**count)[:, None] >> np.arange(count)) % 2 == 1
    batches = np.array_split(subsets, 1 + len(subsets) // POPULATION)
    return subsets[np.concatenate([fitness(batch) for batch in progress.over(batches)]).argmax()]


def _recognised(X: np.ndarray, classes: np.ndarray, subsets: np.ndarray, start: np.ndarray) -> np.ndarray:
    """For each subset (s, d), how many rows fuzzy c-means (fuzzifier 2) gets right from the centres `start`.

    It sees no labels; its clusters are matched to the classes afterwards, one to one.
    """
    used = subsets[:, None, :]
    centres, lengths = start * used, used @ (X**2).T
    for _ in range(FCM_ROUNDS):
        nearness = 1 / np.maximum(lengths - 2 * centres @ X.T + (centres**2).sum(axis=2, keepdims=True), 1e-12)
        weights = (nearness / nearness.sum(axis=1, keepdims=True)) ** 2
        centres = weights @ X / weights.sum(axis=2, keepdims=True) * used
    found = nearness.argmax(axis=1)[:, None, :] == np.arange(len(start))[:, None]
    counts = found @ np.eye(len(start))[classes]
    return np.array([each[linear_sum_assignment(each, maximize=True)].sum() for each in counts])


def _evolve(
    fitness: Callable[[np.ndarray], np.ndarray], genes: int, rng: np.random.Generator, progress: Progress
) -> np.ndarray:
    """Tournaments of two, uniform crossover and one mutation a child on average. The best always survives."""
    population = rng.random((POPULATION, genes)) < np.linspace(0.1, 1, POPULATION)[:, None]
    for _ in progress.over(range(GENERATIONS)):
        fit = fitness(population)
        best = population[fit.argmax()]
        one, other = rng.integers(POPULATION, size=(2, 2, POPULATION))
        mothers, fathers = population[np.where(fit[one] >= fit[other], one, other)]
        population = np.where(rng.random(mothers.shape) < 0.5, mothers, fathers)
        population ^= rng.random(mothers.shape) < 1 / genes
        population[0] = best
    return best
