"""The pump curves over some time, reduced to as many strokes as a plot can show."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fracstudio.algorithms.stages.pumping import longest_step
from fracstudio.model import units
from fracstudio.model.pumping import Pumping
from fracstudio.progress import Progress

ROLES = ("pressure", "rate", "proppant")
SLICES = 700
"""About one for each pixel of a wide plot."""


class Trace(NamedTuple):
    """One pump curve, in the unit of its first file."""

    role: str
    unit: str
    strokes: np.ndarray
    """(n, 2, 2): the time and value at both ends of each straight piece."""


def traces(records: Sequence[Pumping], span: tuple[float, float], progress: Progress) -> Iterator[Trace]:
    """The curves that have a value within the span. Proppant that is never pumped is left out."""
    steps = {record: longest_step(record.own_time) for record in progress.over(records)}
    for role in ROLES:
        columns = {record: column for record in records if (column := getattr(record, role)) is not None}
        unit = next((column.unit for column in columns.values()), "")
        parts = [np.empty((0, 2, 2))]
        for record, column in columns.items():
            progress.check()
            if units.convertible(column.unit, unit):
                rows = record.rows_between(*span)
                time, values = record.own_time[rows] + record.offset, column.values[rows]
                parts.append(strokes(time, units.convert(values, column.unit, unit), span, steps[record]))
        found = np.vstack(parts)
        if len(found) and (role != "proppant" or found[..., 1].any()):
            yield Trace(role, unit, found)


def strokes(time: np.ndarray, values: np.ndarray, span: tuple[float, float], longest: float) -> np.ndarray:
    """Each slice of the span keeps its first, least, greatest and last value, so that no spike is lost.

    Nothing joins two values that are more than `longest` seconds apart.
    """
    known = np.isfinite(values)
    time, values = time[known], values[known]
    if not len(time):
        return np.empty((0, 2, 2))
    after_gaps = np.flatnonzero(np.diff(time) > longest) + 1
    first = np.unique(np.r_[0, np.searchsorted(time, np.linspace(*span, SLICES)), after_gaps])
    first = first[first < len(time)]
    last = np.r_[first[1:], len(time)] - 1
    middle = (time[first] + time[last]) / 2
    upright = np.c_[middle, np.minimum.reduceat(values, first), middle, np.maximum.reduceat(values, first)]
    onward = np.c_[middle[:-1], values[last[:-1]], middle[1:], values[first[1:]]]
    return np.vstack([upright, onward[~np.isin(first[1:], after_gaps)]]).reshape(-1, 2, 2)
