"""Colours for many points, by class or by value."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg

from fracstudio.plots.axes import round_ticks
from fracstudio.plots.pens import rgb
from fracstudio.plots.theme import CATEGORIES, Theme, category

RAMP_LEVELS = 64
SAMPLE = 50_000
"""Ranges are judged on about this many points."""


@dataclass(frozen=True, eq=False)
class Colouring:
    title: str
    codes: np.ndarray
    """For each point, a row of `palette`. Row 0 is the grey of points with no value."""
    palette: np.ndarray
    """(k, 3) red, green and blue from 0 to 1."""
    legend: tuple[tuple[str, str], ...] = ()
    """Names and their colours."""
    ticks: tuple[tuple[float, str], ...] = ()
    """Labels along a colour bar, from 0 at the top to 1."""


def sample(values: np.ndarray) -> np.ndarray:
    return values[:: len(values) // SAMPLE + 1]


def by_class(title: str, numbers: np.ndarray, names: Sequence[str], theme: Theme) -> Colouring:
    """`numbers` count classes from 0, with -1 for none. A class with no name is left out of the legend."""
    lookup = np.r_[np.arange(numbers.max(initial=0) + 1) % len(CATEGORIES) + 1, 0].astype(np.uint8)
    legend = tuple((name, category(number)) for number, name in enumerate(names) if name)
    return Colouring(title, lookup[numbers], np.array([_grey(theme), *map(rgb, CATEGORIES)]), legend)


def usual_range(values: np.ndarray) -> tuple[float, float]:
    """Without the few extremes, which would take most of the colours."""
    known = sample(values[np.isfinite(values)]).astype(float)
    low, high = np.quantile(known, [0.002, 0.998]) if len(known) else (0.0, 0.0)
    return low, high


def by_value(title: str, values: np.ndarray, theme: Theme) -> Colouring:
    low, high = usual_range(values)
    span = high - low or 1
    levels = ((values - low) * (RAMP_LEVELS / span)).clip(0, RAMP_LEVELS - 1) + 1
    levels[np.isnan(levels)] = 0
    visible = np.linspace(*((0.2, 1.0) if theme.dark else (0.0, 0.94)), RAMP_LEVELS)
    ramp = pg.colormap.get("viridis").map(visible, "float")[:, :3]
    ticks = tuple(((value - low) / span, text) for value, text in round_ticks(low, high, 6))
    return Colouring(title, levels.astype(np.uint8), np.vstack([_grey(theme), ramp]), ticks=ticks)


def _grey(theme: Theme) -> np.ndarray:
    return 0.5 * (rgb(theme.muted) + rgb(theme.background))
