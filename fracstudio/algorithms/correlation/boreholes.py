"""A well as the correlation sees it, and its logs on a scale that other wells share."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

FINEST_STEP = 0.25
FEWEST_SAMPLES = 8
RANKS = np.linspace(0, 1, 65)


@dataclass(frozen=True, eq=False)
class Borehole:
    """Its arrays have an entry for each of the field's tops."""

    read: Callable[[np.ndarray], np.ndarray]
    """Gives (curves, depths) values at depths; NaN where there is none."""
    logged: tuple[float, float]
    """The first and last depth with logs; NaN if there are none."""
    place: np.ndarray
    """East and north; NaN if not known."""
    has_datum: bool
    """Whether its depths are from the same level as those of the other wells."""
    tops: np.ndarray
    """NaN where a top is not picked."""
    listed: np.ndarray
    """Which tops came in a file. Only a file's list is taken to be complete."""
    tested: np.ndarray
    """Which tops can test the method: not the ones that it proposed itself."""
    absent: np.ndarray
    """Which tops the user has said are not in this well."""


class Logs(NamedTuple):
    """Evenly sampled curves. Row r lies at the depth (first + r) * step."""

    first: int
    values: np.ndarray
    """(curves, rows), with NaN for gaps."""

    @property
    def rows(self) -> int:
        return int(self.values.shape[1])

    def cut(self, first: int, rows: int) -> np.ndarray:
        """These rows, counted from depth 0, with NaN beyond the ends."""
        values = np.full((len(self.values), rows), np.nan, np.float32)
        start, stop = max(first, self.first), min(first + rows, self.first + self.rows)
        if stop > start:
            values[:, start - first : stop - first] = self.values[:, start - self.first : stop - self.first]
        return values


def sampled(well: Borehole, top: float, base: float, step: float) -> Logs:
    """The means over each step, as far as the well is logged between two depths."""
    top, base = np.maximum(top, well.logged[0]), np.minimum(base, well.logged[1])
    if not base > top:
        return Logs(0, np.empty((0, 0)))
    first, parts = int(np.ceil(top / step)), round(step / FINEST_STEP)
    depth = (
        np.arange(first, np.floor(base / step) + 1)[:, None] * step + (np.arange(parts) - (parts - 1) / 2) * FINEST_STEP
    )
    values = well.read(depth.ravel())
    values = values.reshape(len(values), -1, parts)
    counts = np.isfinite(values).sum(axis=2)
    return Logs(first, np.nansum(values, axis=2) / np.where(counts, counts, np.nan))


def ranked(logs: Logs, among: np.ndarray) -> Logs:
    """Each value's rank `among` (curves, n) others, with unit variance. It undoes any difference in calibration."""
    ranks = np.full(logs.values.shape, np.nan, np.float32)
    for curve, others in enumerate(among):
        others = others[np.isfinite(others)]
        if len(others) >= FEWEST_SAMPLES and np.ptp(others) > 0:
            ranks[curve] = (np.interp(logs.values[curve], np.quantile(others, RANKS), RANKS) - 0.5) * np.sqrt(12)
    return Logs(logs.first, ranks)
