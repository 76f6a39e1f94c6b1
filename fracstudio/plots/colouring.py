"""Colours for many points, by class or by value."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pyqtgraph as pg

from fracstudio.plots.axes import log_ticks, round_ticks
from fracstudio.plots.pens import rgb
from fracstudio.plots.theme import CATEGORIES, Theme

CLASS_COLOURS = (
    *CATEGORIES,
    *("#55cc55", "#ff88ff", "#227700", "#eeaa88", "#bb33aa", "#bbaaff", "#995544", "#556633"),
    *("#99cc88", "#bb2222", "#ff55aa", "#aacc33", "#775588", "#3399ff", "#cc0055", "#007777"),
    *("#8888bb", "#ddbb66", "#889966", "#ff9955", "#00cc88", "#00ccdd", "#aa66bb", "#ff99aa"),
)
"""After the theme's, each is the farthest from those before it that shows on both light and dark."""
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
    """Labels along a colour bar, from 0 at its low end to 1."""
    downward: bool = False
    """Whether the bar has its low end at the top, as depth and time do."""


def sample(values: np.ndarray) -> np.ndarray:
    return values[:: len(values) // SAMPLE + 1]


def class_colour(number: int) -> str:
    return CLASS_COLOURS[number % len(CLASS_COLOURS)]


def by_class(title: str, numbers: np.ndarray, legend: Iterable[tuple[str, int]], theme: Theme) -> Colouring:
    """`numbers` count classes from 0, with -1 for none. The `legend` has names and their numbers."""
    lookup = np.r_[np.arange(numbers.max(initial=0) + 1) % len(CLASS_COLOURS) + 1, 0].astype(np.uint8)
    named = tuple((name, class_colour(number)) for name, number in legend)
    return Colouring(title, lookup[numbers], np.array([_grey(theme), *map(rgb, CLASS_COLOURS)]), named)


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


def by_number(heading: str, values: np.ndarray, logarithmic: bool, theme: Theme) -> Colouring:
    """As `by_value`, or if `logarithmic` by the values' logarithms."""
    if not logarithmic:
        return by_value(heading, values, theme)
    logarithms = np.log10(np.where(values > 0, values, np.nan))
    low, high = usual_range(logarithms)
    span = high - low or 1
    ticks = tuple(((at - low) / span, text) for at, text in log_ticks(low, low + span, 8))
    return replace(by_value(heading, logarithms, theme), ticks=ticks)


def _grey(theme: Theme) -> np.ndarray:
    return 0.5 * (rgb(theme.muted) + rgb(theme.background))
