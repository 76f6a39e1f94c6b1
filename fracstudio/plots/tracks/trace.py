"""A curve reduced to what a window can show: the least and greatest value on each pixel row."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from fracstudio.plots.tracks.depth import Window


@dataclass(frozen=True)
class Trace:
    """Points down a window. Each runs from `first` to `last`: one sample, or the extremes of a row of them."""

    y: np.ndarray
    first: np.ndarray
    last: np.ndarray
    joined: np.ndarray
    """Whether a line leads from each point to the next."""

    @property
    def is_reduced(self) -> bool:
        return self.first is not self.last

    def on_rows(self, window: Window, values: np.ndarray) -> np.ndarray:
        """Values given at the points, on every row of the window; NaN in gaps."""
        if not len(self.y):
            return np.full(len(window.rows), np.nan)
        above = np.searchsorted(self.y, window.rows, "right") - 1
        inside = (above >= 0) & (self.joined[above] | (self.y[above] == window.rows))
        return np.where(inside, np.interp(window.rows, self.y, values), np.nan)


def trace(depth: np.ndarray, values: np.ndarray, widest_step: float, window: Window) -> Trace:
    """No spike is lost, and no line crosses a missing value or a step in depth wider than `widest_step`."""
    start, stop = np.searchsorted(depth, window.edges[[0, -1]])
    if stop - start <= 2 * len(window.rows):
        starts = ends = np.arange(max(start - 1, 0), min(stop + 1, len(depth)))
        y = window.y(depth[starts])
        first = last = values[starts]
    else:
        bounds = window.bounds(depth)
        filled = bounds[1:] > bounds[:-1]
        starts, ends, y = bounds[:-1][filled], bounds[1:][filled] - 1, window.rows[filled]
        low, high = np.fmin.reduceat(values[:stop], starts), np.fmax.reduceat(values[:stop], starts)
        rising = values[starts] <= values[ends]
        first, last = np.where(rising, low, high), np.where(rising, high, low)
    above, below = ends[:-1], starts[1:]
    joined = np.zeros(len(y), bool)
    joined[:-1] = np.isfinite(values[above] + values[below]) & (depth[below] - depth[above] <= widest_step)
    present = ~np.isnan(first)
    kept = first[present]
    return Trace(y[present], kept, kept if first is last else last[present], joined[present])


def true_runs(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each run of True starts, and where it stops."""
    changes = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return changes[::2], changes[1::2]
