"""Which colour each event has, and the key that explains it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor

from fracstudio.model.catalog import Catalog
from fracstudio.model.table import Column
from fracstudio.plots.events.wording import attitude, round_ticks, time_ticks
from fracstudio.plots.theme import CATEGORIES, Theme, category

PLANE, TIME, STAGE, DEPTH = "Plane", "Time", "Stage", "Depth"
PLANE_TITLE = "Plane, strike/dip"
COLUMN = "Column: "
RAMP_LEVELS = 64
SAMPLE = 50_000
"""Ranges are judged on about this many events."""


@dataclass(frozen=True, eq=False)
class Colouring:
    title: str
    codes: np.ndarray
    """For each event, a row of `palette`. Row 0 is the grey of events with no value."""
    palette: np.ndarray
    """(k, 3) red, green and blue from 0 to 1."""
    legend: tuple[tuple[str, str], ...] = ()
    """Names and their colours."""
    ticks: tuple[tuple[float, str], ...] = ()
    """Labels along a colour bar, from 0 at the top to 1."""


def rgb(colour: str) -> np.ndarray:
    return np.array(QColor(colour).getRgbF())[:3]


def sample(values: np.ndarray) -> np.ndarray:
    return values[:: len(values) // SAMPLE + 1]


def choices(catalog: Catalog) -> list[str]:
    """What this catalog can be coloured by, the most telling first."""
    offered = {PLANE: bool(catalog.planes), STAGE: bool(catalog.stages), TIME: catalog.time is not None, DEPTH: True}
    return [key for key, there in offered.items() if there] + [COLUMN + name for name in catalog.table.names]


def colour_by(catalog: Catalog, key: str, theme: Theme) -> Colouring:
    """`key` is one of `choices`."""
    if key == PLANE:
        names = ["" if each.status == "rejected" else f"{each.name}  {attitude(each)}" for each in catalog.planes]
        return by_class(PLANE_TITLE, catalog.plane_numbers, names, theme)
    if key == STAGE:
        return by_class(STAGE, catalog.stage_numbers, [stage.name for stage in catalog.stages], theme)
    if key == TIME and catalog.time is not None:
        return _by_time(catalog.time, catalog.dated, theme)
    if key == DEPTH:
        return by_value("Depth (m)", -catalog.xyz[:, 2], theme)
    return _by_column(catalog.table[key.removeprefix(COLUMN)], theme)


def by_class(title: str, numbers: np.ndarray, names: Sequence[str], theme: Theme) -> Colouring:
    """`numbers` count classes from 0, with -1 for none. A class with no name is left out of the legend."""
    lookup = np.r_[np.arange(numbers.max(initial=0) + 1) % len(CATEGORIES) + 1, 0].astype(np.uint8)
    legend = tuple((name, category(number)) for number, name in enumerate(names) if name)
    return Colouring(title, lookup[numbers], np.array([_grey(theme), *map(rgb, CATEGORIES)]), legend)


def _grey(theme: Theme) -> np.ndarray:
    return 0.5 * (rgb(theme.muted) + rgb(theme.background))


def _by_column(column: Column, theme: Theme) -> Colouring:
    if not column.is_label:
        return by_value(column.heading, column.values, theme)
    seen = {"": -1}
    numbers = np.fromiter((seen.setdefault(text, len(seen) - 1) for text in column.as_text().tolist()), int)
    return by_class(column.name, numbers, list(seen)[1 : 1 + 4 * len(CATEGORIES)], theme)


def _by_time(time: np.ndarray, dated: bool, theme: Theme) -> Colouring:
    ticks = time_ticks(*_usual_range(time), dated, 6)
    return replace(by_value("Time (UTC)" if dated else "Time", time, theme), ticks=ticks)


def _usual_range(values: np.ndarray) -> tuple[float, float]:
    """Without the few extremes, which would take most of the colours."""
    known = sample(values[np.isfinite(values)]).astype(float)
    low, high = np.quantile(known, [0.002, 0.998]) if len(known) else (0.0, 0.0)
    return low, high


def by_value(title: str, values: np.ndarray, theme: Theme) -> Colouring:
    low, high = _usual_range(values)
    span = high - low or 1
    levels = ((values - low) * (RAMP_LEVELS / span)).clip(0, RAMP_LEVELS - 1) + 1
    levels[np.isnan(levels)] = 0
    visible = np.linspace(*((0.2, 1.0) if theme.dark else (0.0, 0.94)), RAMP_LEVELS)
    ramp = pg.colormap.get("viridis").map(visible, "float")[:, :3]
    ticks = tuple(((value - low) / span, text) for value, text in round_ticks(low, high, 6))
    return Colouring(title, levels.astype(np.uint8), np.vstack([_grey(theme), ramp]), ticks=ticks)
