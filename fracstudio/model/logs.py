"""Values along a well: curves and samples.

Every depth is measured depth, ascending, in the well's `depth_unit`.
"""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from fracstudio.model.recipe import Recipe
from fracstudio.model.record import Record, array_digest
from fracstudio.model.table import Column, Table

GAP_STEPS = 2.5
"""Neighbouring samples further apart than this many usual steps have a gap between them."""


def usual_step(depth: np.ndarray) -> float:
    steps = np.diff(depth)
    return float(np.median(steps[steps > 0])) if (steps > 0).any() else 0.0


_steps: dict[str, float] = {}


def _shared_step(depth: np.ndarray) -> float:
    """`usual_step`, worked out once for all the curves that share their depths."""
    name = array_digest(depth)
    if name not in _steps:
        _steps[name] = usual_step(depth)
    return _steps[name]


def nearest_rows(depth: np.ndarray, wanted: np.ndarray | float) -> np.ndarray:
    """For each wanted depth, the row of the nearest one in `depth`."""
    return np.searchsorted((depth[:-1] + depth[1:]) / 2, wanted)


@dataclass(frozen=True, eq=False)
class Coverage(Record):
    """Where a curve has values, and their range. What is not known is NaN."""

    count: int
    top: float = np.nan
    base: float = np.nan
    step: float = 0.0
    low: float = np.nan
    high: float = np.nan

    @property
    def thickness(self) -> float:
        return self.count * self.step


@dataclass(frozen=True, eq=False, repr=False)
class Curve(Column):
    """A log on its own depths, imported or computed. Curves from one file share one depth array."""

    FINGERPRINTED = ("values", "depth", "unit", "family")
    REMEMBERED = ("coverage",)

    _: KW_ONLY
    depth: np.ndarray
    id: str = ""
    """Given by its well. It stays when the curve is renamed or computed again."""
    source: str = ""
    """The name of the file that an imported curve came from."""
    also_in: tuple[str, ...] = ()
    """The names of later files that brought other curves, and held this one too."""
    result: str = ""
    """The key of the result that a computed curve belongs to."""
    recipe: Recipe | None = None
    """How a computed curve was made."""
    mends: str = ""
    """For a mended curve, the id of the one that it stands in for."""

    @property
    def is_computed(self) -> bool:
        return bool(self.result)

    @property
    def original_id(self) -> str:
        """The same for a curve and for its mended version."""
        return self.mends or self.id

    @cached_property
    def coverage(self) -> Coverage:
        depth, values, present = self.depth, self.values, self.present
        if not present.any():
            return Coverage(0)
        top, base = depth[present.argmax()], depth[-1 - present[::-1].argmax()]
        count = int(np.count_nonzero(present))
        known = values if count == len(values) else values[present]
        low, high = (np.nan, np.nan) if self.is_text else (known.min(), known.max())
        return Coverage(count, float(top), float(base), _shared_step(depth), float(low), float(high))

    @property
    def count(self) -> int:
        return self.coverage.count

    def at(self, depth: np.ndarray) -> Self:
        """The curve on other depths: linear, or nearest for labels, and never across a gap or an end."""
        if depth is self.depth:
            return self
        step, rows = usual_step(self.depth), nearest_rows(self.depth, depth)
        distance = np.abs(self.depth[rows] - depth)
        near = distance <= 0.5 * step + 1e-9
        values = np.where(near, self.values[rows], "" if self.is_text else np.nan)
        if not self.is_label and step:
            below = np.searchsorted(self.depth, depth).clip(1, len(self.depth) - 1)
            between = self._interpolated(depth)
            bridged = self.depth[below] - self.depth[below - 1] <= GAP_STEPS * step
            values = np.where(bridged & np.isfinite(between) & (distance > 1e-9), between, values)
        return replace(self, depth=depth, values=values)

    def _interpolated(self, depth: np.ndarray) -> np.ndarray:
        """Angles go the short way round: between 359 and 1 lies 0."""
        if not (turn := self.turn):
            return np.interp(depth, self.depth, self.values, np.nan, np.nan)
        values = self.values.astype(float)
        values[self.present] = np.unwrap(values[self.present], period=turn)
        return self.wrapped(np.interp(depth, self.depth, values, np.nan, np.nan))


@dataclass(frozen=True, eq=False)
class Samples(Record):
    """Point measurements from core or an image log, one row of `table` each."""

    FINGERPRINTED: ClassVar[tuple[str, ...]] = ("depth", "table")

    name: str
    depth: np.ndarray
    """Where the samples lie on the logs, after any depth matching (which may leave them out of order)."""
    original_depth: np.ndarray
    table: Table
    run_column: str = ""
    """The column that names each sample's core run, if there is one."""
    source: str = ""
