"""The double couples of moment tensors whose headings name their axes."""

from __future__ import annotations

import re
from itertools import combinations_with_replacement

import numpy as np

from fracstudio.attitude import dip_of
from fracstudio.formats import headings
from fracstudio.model.mechanisms import Couples
from fracstudio.model.table import Column, Table

EAST, NORTH, UP = np.eye(3)
DIRECTIONS = {"e": EAST, "n": NORTH, "u": UP, "d": -UP, "r": UP, "t": -NORTH, "p": EAST, "f": EAST}
"""By the letters of a heading such as Mne. Global CMT has r, theta and phi."""
SYSTEMS = ("ned", "enu", "rtp", "rtf")
UNNAMED = "xyz"
"""Some programs mean north, east and down by these, and others east, north and up."""
LEAST_DOUBLE_COUPLE = 0.2
"""Both steps between a tensor's three values must be this share of what they are in a pure double couple."""


def _components(table: Table, axes: str) -> dict[tuple[str, str], Column]:
    """All six, or none."""
    numbers = {headings.key(column.name): column for column in table.columns if not column.is_text}
    found = {}
    for a, b in combinations_with_replacement(axes, 2):
        name = next((name for name in numbers if re.fullmatch(f"mt?({a}{b}|{b}{a})", name)), None)
        if name is None:
            return {}
        found[a, b] = numbers[name]
    return found


def tensor_columns(table: Table) -> dict[tuple[str, str], Column]:
    """By the letters of their two axes. There are none if the table holds no tensor that can be read."""
    return next((found for axes in SYSTEMS if (found := _components(table, axes))), {})


def has_unnamed_axes(table: Table) -> bool:
    return bool(_components(table, UNNAMED))


def nodal_planes(columns: dict[tuple[str, str], Column], rows: np.ndarray) -> np.ndarray:
    """(3, n): the strike, dip and rake of one plane of each best double couple; NaN where there is none."""
    tensors = np.zeros((len(rows), 3, 3))
    for (a, b), column in columns.items():
        pair = np.outer(DIRECTIONS[a], DIRECTIONS[b])
        tensors += column.values[rows, None, None] * (pair if a == b else pair + pair.T)
    values, axes = np.linalg.eigh(np.where(np.isfinite(tensors).all(axis=(1, 2), keepdims=True), tensors, 0.0))
    pressure, tension = axes[..., 0], axes[..., 2]
    normals, slips = (tension + pressure) / np.sqrt(2), (tension - pressure) / np.sqrt(2)
    normals, slips = np.where(normals[:, 2:] < 0, -1, 1) * np.array([normals, slips])
    strike, dip = (np.degrees(np.arctan2(normals[:, 0], normals[:, 1])) - 90) % 360, dip_of(normals)
    along, up_dip = (Couples.of(strike, dip, np.full(len(rows), rake)).slips for rake in (0.0, 90.0))
    rake = np.degrees(np.arctan2((slips * up_dip).sum(axis=1), (slips * along).sum(axis=1)))
    # An opening crack has two equal values, and so no one pressure axis and no planes.
    has_planes = np.diff(values).min(axis=1) > LEAST_DOUBLE_COUPLE * np.ptp(values, axis=1) / 2
    return np.where(has_planes, np.round([strike, dip, rake], 1), np.nan)
