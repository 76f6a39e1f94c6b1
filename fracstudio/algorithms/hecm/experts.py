"""The committee's experts. Each sees standardised features (n, p) and a standardised target (n,)."""

import warnings
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVR

from fracstudio.algorithms.hecm import tree_kernels

# Bounds on the rows that a costly step sees, so that time grows no faster than the samples.
TUNING_ROWS = 200
KERNEL_ROWS = 400
TREE_ROWS = 1500
NOISES = np.logspace(-3.5, 1, 13)


def spread_rows(count: int, most: int) -> np.ndarray:
    """At most `most` of `count` rows, evenly spread."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)


def evidence(covariance: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Minus twice a Gaussian process's log marginal likelihood, but for a constant, and the noise that gives it."""
    values, vectors = np.linalg.eigh(covariance)
    variances = np.maximum(values, 0)[:, None] + NOISES
    misfit = ((vectors.T @ y)[:, None] ** 2 / variances).sum(axis=0) + 1e-12
    cost = len(y) * np.log(misfit) + np.log(variances).sum(axis=0)
    return cost.min(), float(NOISES[cost.argmin()])


@dataclass
class Expert(ABC):
    """Its fields are its hyperparameters, so `dataclasses.replace` gives an unfitted twin."""

    def tuned(self, X: np.ndarray, y: np.ndarray, logs: int) -> Self:
        """A twin with hyperparameters for all folds. The columns of X after the first `logs` are context."""
        return replace(self)

    @abstractmethod
    def fit(self, X: np.ndarray, y: np.ndarray, seed: int) -> Self: ...

    @abstractmethod
    def predict(self, X: np.ndarray) -> np.ndarray: ...


@dataclass
class RobustLine(Expert):
    """Ridge regression with Huber's loss: a plug that the logs cannot see does not tilt it."""

    penalty: float = 0.2
    """For each feature. Context features are too alike for tuning to choose it well, so they keep this one."""

    def tuned(self, X: np.ndarray, y: np.ndarray, logs: int) -> Self:
        if X.shape[1] > logs:
            return replace(self)
        # Huber's weights sum to about 0.6 of the samples, and the penalty shrinks with them.
        return replace(self, penalty=0.6 * evidence(X @ X.T / logs + 1, y)[1])

    def fit(self, X: np.ndarray, y: np.ndarray, seed: int) -> Self:
        design, weight = np.c_[X, np.ones(len(y))], np.ones(len(y))
        ridge = np.diag(np.r_[np.full(X.shape[1], self.penalty * X.shape[1]), 0])
        for _ in range(5):
            weighted = design.T * weight
            self._line = np.linalg.solve(weighted @ design + ridge, weighted @ y)
            miss = np.abs(y - design @ self._line) + 1e-9
            weight = np.minimum(1, np.median(miss) / miss)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return X @ self._line[:-1] + self._line[-1]


@dataclass
class Trees(RobustLine):
    """Extra trees on what is left after the share `trend` of a robust line, which carries on where trees go flat."""

    trend: float = 0.0
    trees: int = 60
    tried: float = 0.4

    def fit(self, X: np.ndarray, y: np.ndarray, seed: int) -> Self:
        super().fit(X, y, seed)
        rows = np.tile(np.arange(len(y)), (self.trees, 1))
        bags = np.random.default_rng(seed).permuted(rows, axis=1)[:, :TREE_ROWS].copy()
        shape = (self.trees, 2 * bags.shape[1])
        self._forest = (np.zeros(shape, np.int32), np.zeros(shape), np.zeros(shape, np.int32))
        tree_kernels.grow(X.T.copy(), y - self.trend * super().predict(X), bags, self.tried, seed, *self._forest)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return tree_kernels.average(X.copy(), *self._forest) + self.trend * super().predict(X)


@dataclass
class KernelRidge(Expert):
    """Kernel ridge regression, tuned by the marginal likelihood of the Gaussian process whose mean it is."""

    kernel: str = "gaussian"
    length: float = 1.0
    noise: float = 0.3

    def _variants(self, columns: int, logs: int) -> list[Self]:
        return [replace(self, length=length) for length in (0.5, 1.0, 2.0, 4.0)]

    def _relevance(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        """The columns' weights, of unit length together."""
        return np.full(X.shape[1], X.shape[1] ** -0.5)

    def _covariance(self, A: np.ndarray, B: np.ndarray) -> np.ndarray:
        """Of rows that are already weighted. It is most of the time that a long well takes, so it works in place."""
        A, B = A / self.length, B / self.length
        squared = (
            np.c_[A, (A**2).sum(axis=1) + 1e-9, np.ones(len(A))] @ np.c_[-2 * B, np.ones(len(B)), (B**2).sum(axis=1)].T
        )
        exponent = squared if self.kernel == "gaussian" else np.sqrt(squared, out=squared)
        exponent *= -0.5
        return np.exp(exponent, out=exponent)

    def tuned(self, X: np.ndarray, y: np.ndarray, logs: int) -> Self:
        trials = []
        for variant in self._variants(X.shape[1], logs):
            weighted = X * variant._relevance(X, y)
            cost, noise = evidence(variant._covariance(weighted, weighted), y)
            trials.append((cost, replace(variant, noise=noise)))
        return min(trials, key=lambda trial: trial[0])[1]

    def fit(self, X: np.ndarray, y: np.ndarray, seed: int) -> Self:
        self._weights = self._relevance(X, y)
        X = X * self._weights
        self._centres = X[spread_rows(len(y), KERNEL_ROWS)]
        own, identity = self._covariance(self._centres, self._centres), np.eye(len(self._centres))
        if len(y) == len(own):
            self._dual = np.linalg.solve(own + self.noise * identity, y)
        else:  # Every sample counts, through a subset of centres.
            cross = self._covariance(X, self._centres)
            self._dual = np.linalg.solve(cross.T @ cross + self.noise * own + 1e-6 * identity, cross.T @ y)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self._covariance(X * self._weights, self._centres) @ self._dual


@dataclass
class GaussianProcess(KernelRidge):
    """Adds a linear trend, a rough kernel to choose from, and more weight for features that follow the target."""

    slope: float = 0.3
    """The linear trend's variance, beside the kernel's 1."""
    logs: int = 0
    context_weight: float = 1.0

    def _variants(self, columns: int, logs: int) -> list[Self]:
        shapes = (("exponential", 1.0), ("exponential", 3.0), ("gaussian", 1.0), ("gaussian", 2.0))
        leanings = ((0.3, 1.0), (0.3, 0.1) if columns > logs else (5.0, 1.0))
        return [
            replace(self, kernel=kernel, length=length, slope=slope, logs=logs, context_weight=weight)
            for (kernel, length), (slope, weight) in product(shapes, leanings)
        ]

    def _relevance(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        relevance = np.abs((y - y.mean()) @ X) / len(y) + 0.1
        relevance[self.logs :] *= self.context_weight
        return relevance / np.linalg.norm(relevance)

    def _covariance(self, A: np.ndarray, B: np.ndarray) -> np.ndarray:
        covariance = super()._covariance(A, B)
        covariance += np.c_[self.slope * A, np.ones(len(A))] @ np.c_[B, np.ones(len(B))].T
        return covariance


@dataclass
class SupportVectors(Expert):
    """Epsilon-insensitive regression, with the kernel width that suits kernel ridge."""

    gamma: float = 0.1
    cost: float = 1.0

    def tuned(self, X: np.ndarray, y: np.ndarray, logs: int) -> Self:
        ridge = KernelRidge().tuned(X, y, logs)
        return replace(self, gamma=0.5 / (ridge.length**2 * X.shape[1]), cost=min(max(1 / ridge.noise, 0.3), 30))

    def fit(self, X: np.ndarray, y: np.ndarray, seed: int) -> Self:
        rows = spread_rows(len(y), 2 * KERNEL_ROWS)
        self._svr = SVR(gamma=self.gamma, C=self.cost).fit(X[rows], y[rows])
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        """As `SVR.predict`, several times as fast."""
        kernel = np.exp(-self.gamma * cdist(X, self._svr.support_vectors_, "sqeuclidean"))
        return kernel @ self._svr.dual_coef_[0] + self._svr.intercept_[0]


@dataclass
class BentLine(Expert):
    """Ridge regression on the features and random hinges of them: it bends among the samples, and runs straight on.

    This is a wide network of rectifiers whose first layer is drawn and not trained (Rahimi and Recht 2008).
    """

    hinges: int = 200
    penalty: float = 100.0

    def fit(self, X: np.ndarray, y: np.ndarray, seed: int) -> Self:
        rng = np.random.default_rng(seed)
        self._directions = rng.normal(size=(X.shape[1], self.hinges)) / X.shape[1] ** 0.5
        # Each hinge passes through a sample.
        self._bends = (X[rng.integers(len(X), size=self.hinges)] * self._directions.T).sum(axis=1)
        design = self._design(X)
        self._line = np.linalg.solve(design.T @ design + self.penalty * np.eye(design.shape[1]), design.T @ y)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self._design(X) @ self._line

    def _design(self, X: np.ndarray) -> np.ndarray:
        """The constant is large, so that the penalty hardly holds the intercept back."""
        return np.c_[X, np.maximum(X @ self._directions - self._bends, 0), np.full(len(X), self.penalty**0.5)]


@dataclass
class Network(Expert):
    """One hidden layer, trained by back-propagation."""

    neurons: int = 8
    decay: float = 0.5

    def fit(self, X: np.ndarray, y: np.ndarray, seed: int) -> Self:
        self._network = MLPRegressor(
            hidden_layer_sizes=self.neurons,
            activation="tanh",
            solver="lbfgs",
            alpha=self.decay,
            max_iter=50,
            random_state=seed,
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Stopping early is meant.
            self._network.fit(X, y)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self._network.predict(X)
