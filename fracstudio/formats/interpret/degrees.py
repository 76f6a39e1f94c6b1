"""Whether columns that are called X and Y hold longitude and latitude."""

from __future__ import annotations

import numpy as np

from fracstudio.formats.interpret.lengths import DEEPEST_KM
from fracstudio.model import units
from fracstudio.model.table import Column

_NEAREST_WELLHEADS = 1.5
"""Metres. Even the slots of a platform lie further apart."""


def may_be_degrees(x: Column, y: Column, z: Column) -> bool:
    """Whether one or two events, which make no cloud to judge by, have an X, Y and Z like degrees and kilometres."""
    points = np.column_stack([x.values, y.values, z.values])
    if len(points) > 2 or not x.unit_assumed:
        return False
    return bool((np.abs(points) <= [180, 90, DEEPEST_KM]).all() and (points[:, :2] % 1).all())


def events_in_degrees(x: Column, y: Column, z: Column) -> bool:
    """Whether X and Y are a map program's longitude and latitude: as lengths, they would make a needle."""
    if x.unit or z.is_text:
        return units.usual_spelling(x.unit) == "deg"
    points = np.column_stack([x.values, y.values, z.values])[:5000]
    points = points[np.isfinite(points).all(1) & points.any(1)]
    if len(points) < 3:
        return False
    low, high = np.percentile(points, [10, 90], axis=0)
    spread, on_earth = (high - low)[:2].max(), (np.abs([low, high])[:, :2] <= [180, 90]).all()
    return bool(on_earth and 0 < spread < min(1, (high - low)[2] / 10, np.abs(low[:2]).max() / 50))


def heads_in_degrees(x: Column, y: Column) -> bool:
    """Whether wells' X and Y are longitude and latitude: as metres, the wells would stand on top of one another."""
    if x.is_text or y.is_text or x.unit:
        return units.usual_spelling(x.unit) == "deg"
    points = np.column_stack([x.values, y.values])
    points = points[np.isfinite(points).all(1) & points.all(1)]
    if len(points) < 2:
        return False
    return bool((np.abs(points) <= [180, 90]).all() and 0 < np.ptp(points, axis=0).max() < _NEAREST_WELLHEADS)
