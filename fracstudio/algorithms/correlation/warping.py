"""One picked well's vote on where its tops lie in another well."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fracstudio.algorithms.correlation import kernels
from fracstudio.algorithms.correlation.boreholes import Logs

LARGEST_MISFIT = 1.5
UNKNOWN_MISFIT = 0.7
"""What a gap, or a depth beyond the logs, costs: more than a match, and less than unrelated rock."""
STRETCH_COST = 0.5
"""For each row by which the shift changes."""
PULL = 0.1
"""What a row costs more at the edge of the band than at its middle."""
PIN_COST, MOST_PIN_COST = 2.0, 20.0
"""For each row by which the match misses a top that is picked in both wells, and at most."""
CLOSE_ROWS, WIDE_ROWS, CLOSE_SHARE = 12, 40, 0.3
"""The misfit at a top is a blend of the means over this many rows above and below it."""
CLOSE_WEIGHT = 5.0


class Vote(NamedTuple):
    first: int
    """The row, counted from depth 0, at which `shares` start."""
    shares: np.ndarray
    """How the vote is spread over the rows. They sum to 1."""
    misfit: float
    """How unlike the two wells' logs are around the favourite."""


def votes(picked: Logs, other: Logs, tops: np.ndarray, pins: np.ndarray, shift: int, band: int) -> Iterator[Vote]:
    """A vote for each of the picked well's `tops`, or none at all if the wells share no curve.

    All is in rows. `pins` are the same tops in the other well, or NaN. The match stays within `band` of `shift`.
    """
    shared = np.isfinite(picked.values).any(axis=1) & np.isfinite(other.values).any(axis=1)
    if not shared.any():
        return
    first, rows, shifts = picked.first + shift - band, tops - picked.first, np.arange(2 * band + 1)
    costs = np.empty((picked.rows, len(shifts)), np.float32)
    costs[:] = PULL * np.abs(shifts - band) / band
    theirs = other.cut(first, picked.rows + 2 * band)
    kernels.add_misfits(
        *_masked(picked.values[shared]), *_masked(theirs[shared]), LARGEST_MISFIT, UNKNOWN_MISFIT, costs
    )
    close, wide = (
        [costs[max(row - reach, 0) : row + reach + 1].mean(axis=0) for row in rows] for reach in (CLOSE_ROWS, WIDE_ROWS)
    )
    for row, pin in zip(rows, pins, strict=True):
        if np.isfinite(pin):
            costs[row] += np.minimum(PIN_COST * np.abs(first + row + shifts - pin), MOST_PIN_COST)
    from_above, from_below = np.empty((2, len(rows), len(shifts)), np.float32)
    kernels.cheapest_arrivals(costs, STRETCH_COST, False, rows, from_above)
    kernels.cheapest_arrivals(costs, STRETCH_COST, True, rows, from_below)
    for top, total in enumerate(from_above + costs[rows] + from_below):
        best, cost = total.argmin(), total + CLOSE_WEIGHT * close[top]
        shares = np.exp(cost.min() - cost)
        misfit = CLOSE_SHARE * close[top][best] + (1 - CLOSE_SHARE) * wide[top][best]
        yield Vote(first + int(rows[top]), shares / shares.sum(), float(misfit))


def _masked(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.ascontiguousarray(np.nan_to_num(values)), np.ascontiguousarray(np.isfinite(values), np.float32)
