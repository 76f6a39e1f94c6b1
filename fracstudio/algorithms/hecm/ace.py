"""Alternating conditional expectations (Breiman and Friedman, 1985), with rising transforms."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import isotonic_regression

KNOTS = 25
MOST_ROUNDS = 30
TOLERANCE = 1e-3


@dataclass(frozen=True)
class Transform:
    """A rising function: straight between its knots, and held beyond them."""

    knots: np.ndarray
    values: np.ndarray

    def __call__(self, x: np.ndarray) -> np.ndarray:
        return np.interp(x, self.knots, self.values)


class _Smoother:
    """The expectation of anything given `x`: local lines through the nearest `span` of the samples, made to rise."""

    def __init__(self, x: np.ndarray, span: float) -> None:
        self.knots = np.unique(np.sort(x)[np.linspace(0, len(x) - 1, KNOTS).round().astype(int)])
        offset = x - self.knots[:, None]
        distance, neighbours = np.abs(offset), int(span * (len(x) - 1))
        reach = np.partition(distance, neighbours, axis=1)[:, [neighbours]] * 1.001 + 1e-12
        weight = (1 - np.minimum(distance / reach, 1) ** 2) ** 2
        weight /= weight.sum(axis=1, keepdims=True)
        centre = (weight * offset).sum(axis=1, keepdims=True)
        variance = (weight * (offset - centre) ** 2).sum(axis=1, keepdims=True)
        self.matrix = weight * (1 - centre * (offset - centre) / (variance + 1e-6 * reach**2))

    def __call__(self, response: np.ndarray) -> Transform:
        return Transform(self.knots, isotonic_regression(self.matrix @ response).x)


@dataclass(frozen=True)
class ACE:
    """theta(y) = sum of phi_i(x_i) + error, and the way back from that sum to y."""

    theta: Transform
    phi: tuple[Transform, ...]
    back: Transform

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.back(np.sum([phi(x) for phi, x in zip(self.phi, X.T, strict=True)], axis=0))


def ace(X: np.ndarray, y: np.ndarray, start: np.ndarray, span: float = 0.8) -> ACE:
    """Fit to X (n, p) and y (n,), starting from the straight lines phi_i = start_i * x_i / std(y)."""
    given_x, given_y = [_Smoother(x, span) for x in X.T], _Smoother(y, span)
    parts = (X - X.mean(axis=0)).T * start[:, None] / (y.std() or 1.0)
    total, target, error = parts.sum(axis=0), (y - y.mean()) / (y.std() or 1.0), np.inf
    for _ in range(MOST_ROUNDS):
        phi = []
        for smoother, x, part in zip(given_x, X.T, parts, strict=True):
            total -= part
            rest = target - total
            phi.append(smoother(rest - rest.mean()))
            part[:] = phi[-1](x)
            total += part
        theta = given_y(total)
        raw = theta(y)
        theta = Transform(theta.knots, (theta.values - raw.mean()) / max(raw.std(), 1e-9))
        target = theta(y)
        previous, error = error, (target - total).var()
        if previous - error < TOLERANCE * error:
            break
    return ACE(theta, tuple(phi), _Smoother(total, span)(y))
