"""Filters that mend one log. Depths ascend, NaN is missing, and a window is a length, so it never spans a gap."""

from __future__ import annotations

import numpy as np

MAD_TO_SIGMA = 1.4826
"""The standard deviation of normal noise, in median absolute deviations."""
CELLS_AT_ONCE = 2_000_000
_SLACK = 1 + 1e-6
"""A sample that lies just at a window's end is inside it, however its depth was rounded."""


def running_mean(depth: np.ndarray, values: np.ndarray, window: float) -> np.ndarray:
    """The mean of the values within half a window of each depth. What is missing stays missing."""
    present = np.isfinite(values)
    first, stop = _window_rows(depth, window)
    sums, counts = (np.r_[0, np.cumsum(each)] for each in (np.where(present, values, 0), present))
    return np.where(present, (sums[stop] - sums[first]) / np.maximum(counts[stop] - counts[first], 1), np.nan)


def running_direction(depth: np.ndarray, angles: np.ndarray, window: float, turn: float) -> np.ndarray:
    """`running_mean` for angles: the direction of the mean unit vector, so that 359 and 1 give 0."""
    radians = angles * (2 * np.pi / turn)
    east, north = (running_mean(depth, part(radians), window) for part in (np.sin, np.cos))
    return np.arctan2(east, north) * (turn / (2 * np.pi))


def spikes(
    depth: np.ndarray, values: np.ndarray, window: float, threshold: float, widest: int, turn: float = 0
) -> tuple[np.ndarray, np.ndarray]:
    """Which samples are spikes, and the rolling median that replaces them. Angles give their full `turn`.

    This is Hampel's filter: a sample strays if it is over `threshold` robust deviations from the rolling median.
    Alone it shaves the tip off every thin bed, so a spike must also be at most `widest` samples wide, and stand that
    far from the samples on both sides of it.
    """
    offset, spread = _medians(depth, values, window, turn)
    # Where a log is flat or coarsely rounded the deviation is 0, and any change at all would be a spike.
    noise = np.median(spread[spread > 0]) if (spread > 0).any() else 0.0
    limit = threshold * MAD_TO_SIGMA * np.maximum(spread, noise)
    edges = np.diff(np.r_[0, np.abs(offset) > limit, 0])
    first, stop = np.flatnonzero(edges > 0), np.flatnonzero(edges < 0)
    padded = np.r_[np.nan, values, np.nan]
    rise = np.abs(_apart(values[first], padded[first], turn))
    fall = np.abs(_apart(values[stop - 1], padded[stop + 1], turn))
    is_bed = (stop - first > widest) | (rise <= limit[first]) | (fall <= limit[stop - 1])
    marks = np.zeros(len(values) + 1, int)
    marks[first[~is_bed]], marks[stop[~is_bed]] = 1, -1
    return np.cumsum(marks)[:-1] > 0, values + offset


def _medians(depth: np.ndarray, values: np.ndarray, window: float, turn: float) -> tuple[np.ndarray, np.ndarray]:
    """How far the rolling median is from each value, and the median absolute deviation about it."""
    first, stop = _window_rows(depth, window)
    width = int((stop - first).max(initial=1))
    offset, spread = np.empty(len(values)), np.empty(len(values))
    rows_at_once = max(CELLS_AT_ONCE // width, 1)
    for start in range(0, len(values), rows_at_once):
        part = slice(start, start + rows_at_once)
        rows = first[part, None] + np.arange(width)
        near = np.where(rows < stop[part, None], values[rows.clip(max=len(values) - 1)], np.nan)
        centre = values[part]
        if turn:  # Angles have a median only once the circle is cut, and it is cut opposite their mean.
            centre = np.angle(np.nansum(np.exp(2j * np.pi / turn * near), axis=1)) * turn / (2 * np.pi)
        near = _apart(near, centre[:, None], turn)
        middle = _row_medians(near)
        offset[part] = _apart(centre + middle, values[part], turn)
        spread[part] = _row_medians(np.abs(near - middle[:, None]))
    return offset, spread


def _row_medians(cells: np.ndarray) -> np.ndarray:
    """As `np.nanmedian` along rows, but many times quicker: sorting puts NaN last."""
    ordered, count, rows = np.sort(cells, axis=1), np.isfinite(cells).sum(axis=1), np.arange(len(cells))
    return (ordered[rows, (count - 1) // 2] + ordered[rows, count // 2]) / 2


def _apart(a: np.ndarray, b: np.ndarray, turn: float) -> np.ndarray:
    """a - b; for angles, the short way round."""
    return (a - b + turn / 2) % turn - turn / 2 if turn else a - b


def _window_rows(depth: np.ndarray, window: float) -> tuple[np.ndarray, np.ndarray]:
    reach = window / 2 * _SLACK
    return np.searchsorted(depth, depth - reach), np.searchsorted(depth, depth + reach, "right")
