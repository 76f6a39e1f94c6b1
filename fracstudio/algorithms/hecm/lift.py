"""A fit of a logarithm gives a median, which falls short of the high values that make up most of an average."""

from dataclasses import dataclass

import numpy as np

FACTORS = np.geomspace(1, 2, 9)
"""Larger ones did harm in depth blocks that were unlike the rest."""


@dataclass(frozen=True)
class Lift:
    """Leaves values up to `start` alone, multiplies those from `full` on by `factor`, and lifts none past `ceiling`."""

    factor: float = 1.0
    start: float = 1.0
    full: float = 1.0
    ceiling: float = np.inf

    def __call__(self, values: np.ndarray) -> np.ndarray:
        if self.factor == 1:
            return values
        share = np.interp(np.log(np.maximum(values, self.start)), np.log([self.start, self.full]), [0, 1])
        return np.clip(values * self.factor**share, None, np.maximum(values, self.ceiling))


def fitted_lift(predicted: np.ndarray, y: np.ndarray, tests: list[np.ndarray], clearly_better: float) -> Lift:
    """The best lift of out-of-fold predictions (n,), or none unless one chosen without each fold is clearly better."""
    start, full = np.quantile(y[y > 0], [0.5, 0.9])
    if not start < full:
        return Lift()
    lifts = [Lift(float(factor), start, full, y.max()) for factor in FACTORS]
    squares = np.array([(lift(predicted) - y) ** 2 for lift in lifts])
    held_out = sum(squares[squares[:, ~test].sum(axis=1).argmin(), test].sum() for test in tests)
    return lifts[squares.sum(axis=1).argmin()] if held_out < clearly_better**2 * squares[0].sum() else Lift()
