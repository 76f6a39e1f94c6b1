"""Things that hang on a well's depth: curves, samples, intervals and tops.

Every depth is measured depth, ascending, in the well's `depth_unit`.
"""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Literal, Self

import numpy as np

from fracstudio.model.record import Record
from fracstudio.model.table import Column, Table

GAP_STEPS = 2.5
"""Neighbouring samples further apart than this many usual steps have a gap between them."""


def usual_step(depth: np.ndarray) -> float:
    steps = np.diff(depth)
    return float(np.median(steps[steps > 0])) if (steps > 0).any() else 0.0


def nearest_rows(depth: np.ndarray, wanted: np.ndarray | float) -> np.ndarray:
    """For each wanted depth, the row of the nearest one in `depth`."""
    return np.searchsorted((depth[:-1] + depth[1:]) / 2, wanted)


def runs(depth: np.ndarray, values: np.ndarray, kept: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The top, base and first row of each unbroken run of one value where `kept`."""
    step = usual_step(depth)
    joined = np.diff(depth) <= GAP_STEPS * step
    middles = (depth[:-1] + depth[1:]) / 2
    tops = np.r_[depth[:1] - step / 2, np.where(joined, middles, depth[1:] - step / 2)]
    bases = np.r_[np.where(joined, middles, depth[:-1] + step / 2), depth[-1:] + step / 2]
    breaks = ~joined | (values[1:] != values[:-1]) | (kept[1:] != kept[:-1])
    first, last = np.flatnonzero(np.r_[True, breaks] & kept), np.flatnonzero(np.r_[breaks, True] & kept)
    return tops[first].round(6), bases[last].round(6), first


@dataclass(frozen=True, eq=False)
class Curve(Column):
    """A log on its own depths. Curves from one file share one depth array."""

    _: KW_ONLY
    depth: np.ndarray
    source: str = ""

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
            between = np.interp(depth, self.depth, self.values, np.nan, np.nan)
            bridged = self.depth[below] - self.depth[below - 1] <= GAP_STEPS * step
            values = np.where(bridged & np.isfinite(between) & (distance > 1e-9), between, values)
        return replace(self, depth=depth, values=values)


@dataclass(frozen=True, eq=False)
class Samples(Record):
    """Point measurements from core or an image log, one row of `table` each."""

    name: str
    depth: np.ndarray
    """Where the samples lie on the logs, after any depth matching (which may leave them out of order)."""
    original_depth: np.ndarray
    table: Table
    run_column: str = ""
    """The column that names each sample's core run, if there is one."""


IntervalKind = Literal["lithology", "layers", "zones", "pay", "other"]


@dataclass(frozen=True, eq=False)
class Intervals(Record):
    """Top-to-base intervals, one row of `table` each: a core description, layers or zones."""

    name: str
    kind: IntervalKind
    top: np.ndarray
    base: np.ndarray
    table: Table = field(default_factory=Table)
    label_column: str = ""
    """The column that says what each interval is: its lithology, test result or zone name."""
    has_depths: bool = True
    """False for a table that gave none: `top` then holds each row's number, from 1."""

    @property
    def labels(self) -> np.ndarray:
        if not self.label_column:
            return np.full(len(self.top), "", dtype=object)
        return self.table[self.label_column].as_text()

    def rows_at(self, depth: np.ndarray) -> np.ndarray:
        """For ascending depths, the interval that holds each (top in, base out), or -1."""
        rows = np.full(len(depth), -1)
        spans = zip(np.searchsorted(depth, self.top), np.searchsorted(depth, self.base), strict=True)
        for row, (start, stop) in enumerate(spans):
            rows[start:stop] = row
        return rows


@dataclass(frozen=True, eq=False)
class Top(Record):
    name: str
    depth: float
