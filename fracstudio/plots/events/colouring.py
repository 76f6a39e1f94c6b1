"""Which colour each event has, and the key that explains it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from fracstudio.model.catalog import Catalog
from fracstudio.model.table import Column
from fracstudio.plots.axes import time_ticks
from fracstudio.plots.colouring import Colouring, by_class, by_value, usual_range
from fracstudio.plots.events.wording import attitude
from fracstudio.plots.theme import CATEGORIES, Theme

PLANE, TIME, STAGE, DEPTH = "Plane", "Time", "Stage", "Depth"
PLANE_TITLE = "Plane, strike/dip"
COLUMN = "Column: "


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


def _by_column(column: Column, theme: Theme) -> Colouring:
    if not column.is_label:
        return by_value(column.heading, column.values, theme)
    seen = {"": -1}
    numbers = np.fromiter((seen.setdefault(text, len(seen) - 1) for text in column.as_text().tolist()), int)
    return by_class(column.name, numbers, list(seen)[1 : 1 + 4 * len(CATEGORIES)], theme)


def _by_time(time: np.ndarray, dated: bool, theme: Theme) -> Colouring:
    ticks = time_ticks(*usual_range(time), dated, 6)
    return replace(by_value("Time (UTC)" if dated else "Time", time, theme), ticks=ticks)
