"""Which colour each event has, and the key that explains it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from fracstudio.messages import joined, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import north_of
from fracstudio.model.plane import numbers_of
from fracstudio.model.table import Column
from fracstudio.plots.axes import time_ticks
from fracstudio.plots.colouring import CLASS_COLOURS, Colouring, by_class, by_value, usual_range
from fracstudio.plots.theme import Theme

PLANE, TIME, STAGE, DEPTH = "plane", "time", "stage", "depth"
COLUMN = "column:"
"""With a column's name after it, the key of that column."""
TITLES = {PLANE: tr("Plane"), STAGE: tr("Stage"), TIME: tr("Time"), DEPTH: tr("Depth")}


def column_title(name: str) -> str:
    """The magnitude's column is named by the import, and not by the file."""
    return tr("Magnitude") if name == "magnitude" else name


def choices(catalog: Catalog) -> dict[str, str]:
    """The titles, by key, of what this catalog can be coloured by. The most telling comes first."""
    offered = {PLANE: bool(catalog.planes), STAGE: bool(catalog.stages), TIME: catalog.time is not None, DEPTH: True}
    own = {key: TITLES[key] for key, there in offered.items() if there}
    return {**own, **{COLUMN + name: column_title(name) for name in catalog.table.names}}


def colour_by(catalog: Catalog, key: str, theme: Theme) -> Colouring:
    """`key` is one of `choices`."""
    if key == PLANE:
        return _by_plane(catalog, theme)
    if key == STAGE:
        return by_class(
            TITLES[STAGE], catalog.stage_numbers, ((each.name, n) for n, each in enumerate(catalog.stages)), theme
        )
    if key == TIME and catalog.time is not None:
        return _by_time(catalog.time, catalog.dated, theme)
    if key == DEPTH:
        return replace(_by_column(Column.titled(TITLES[DEPTH], -catalog.xyz[:, 2], "m"), theme), downward=True)
    column = catalog.table[key.removeprefix(COLUMN)]
    return _by_column(replace(column, title=column.title or column_title(column.name)), theme)


def _by_plane(catalog: Catalog, theme: Theme) -> Colouring:
    """P7 has the seventh colour."""
    colours = [number - 1 for number in numbers_of(catalog.planes)]
    named = (each for each in zip(catalog.planes, colours, strict=True) if each[0].status != "rejected")
    legend = [
        (joined([plane.name, plane.bearing, plane.status_title if plane.is_weak else ""], "  "), colour)
        for plane, colour in sorted(named, key=lambda each: each[0].is_weak)
    ]
    title = tr("Strike/dip, {north}", north=north_of(catalog.frame).short_title)
    return by_class(title, np.array([*colours, -1])[catalog.plane_positions], legend, theme)


def _by_column(column: Column, theme: Theme) -> Colouring:
    if not column.is_label:
        column = column.as_shown()
        return by_value(column.shown_heading, column.values, theme)
    seen = {"": -1}
    numbers = np.fromiter((seen.setdefault(text, len(seen) - 1) for text in column.as_text().tolist()), int)
    return by_class(column.name, numbers, list(seen.items())[1 : 1 + len(CLASS_COLOURS)], theme)


def _by_time(time: np.ndarray, dated: bool, theme: Theme) -> Colouring:
    ticks = time_ticks(*usual_range(time), dated, 6)
    return replace(by_value(tr("Time (UTC)") if dated else TITLES[TIME], time, theme), ticks=ticks, downward=True)
