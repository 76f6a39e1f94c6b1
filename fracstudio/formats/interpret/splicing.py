"""Two logging runs of one curve as one curve."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from fracstudio.model import units
from fracstudio.model.logs import GAP_STEPS, Curve, usual_step

_MOST_PARTS = 100
"""A run whose step is more times the other's than this is no log of the same kind."""


class Splicer:
    """Curves that shared their depths before they were spliced share them afterwards."""

    def __init__(self) -> None:
        self._grids: dict[bytes, np.ndarray] = {}

    def spliced(self, old: Curve, new: Curve) -> Curve | None:
        """`old`, with `new` where it has no values. None if `new` mostly repeats it, or is of another kind."""
        if not _alike(old, new) or 2 * (old.at(new.depth).present & new.present).sum() >= new.present.sum():
            return None
        if (depth := _both(old.depth, new.depth)) is None:
            return None
        depth = self._grids.setdefault(depth.tobytes(), depth)
        first, second = _on(old, depth), _on(_in_unit_of(old, new), depth)
        return replace(first, values=np.where(first.present, first.values, second.values))


def holds(old: Curve, new: Curve) -> bool:
    """Whether `old` has every value of `new`, at its depth."""
    if not _alike(old, new) or not np.isin(new.depth[new.present], old.depth).all():
        return False
    held, values = _on(old, new.depth).values[new.present], _in_unit_of(old, new).values[new.present]
    return np.array_equal(held, values)


def _alike(old: Curve, new: Curve) -> bool:
    return old.is_text == new.is_text and units.convertible(new.unit, old.unit)


def _in_unit_of(old: Curve, new: Curve) -> Curve:
    return new if new.is_text else replace(new, values=new.in_unit(old.unit), unit=old.unit)


def _on(curve: Curve, depth: np.ndarray) -> Curve:
    """As `Curve.at`, but a depth that is repeated on both sides keeps each of its values."""
    moved = curve.at(depth)
    repeat = np.arange(len(depth)) - np.searchsorted(depth, depth)
    rows = (np.searchsorted(curve.depth, depth) + repeat).clip(max=len(curve.depth) - 1)
    return replace(moved, values=np.where(curve.depth[rows] == depth, curve.values[rows], moved.values))


def _both(old: np.ndarray, new: np.ndarray) -> np.ndarray | None:
    """The old depths, and the new ones where there are none. The coarser run's steps are divided, lest they be gaps."""
    steps = usual_step(old), usual_step(new)
    finest = min(steps)
    if finest * _MOST_PARTS < max(steps):
        return None
    covered = (new >= old[0]) & (new <= old[-1]) & Curve("", np.zeros(len(old)), depth=old).at(new).present
    return np.sort(np.r_[_divided(old, steps[0], finest), _divided(new[~covered], steps[1], finest)])


def _divided(depth: np.ndarray, step: float, finest: float) -> np.ndarray:
    if step <= 2 * finest:
        return depth
    gaps, parts = np.diff(depth), round(step / finest)
    joined = (gaps > 0) & (gaps <= GAP_STEPS * step)
    return np.r_[depth, (depth[:-1][joined, None] + gaps[joined, None] * np.arange(1, parts) / parts).ravel()]
