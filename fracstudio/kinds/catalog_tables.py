"""A catalog's planes and events as flat tables, in true coordinates: metres east, north and up."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fracstudio.kinds.mechanisms import checks_of
from fracstudio.messages import english, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import is_on_earth, latitude_longitude, north_of, true_xyz
from fracstudio.model.plane import SUSPICIONS
from fracstudio.model.stacking import distinctly_named
from fracstudio.model.table import Column, Table

DATES_AT_ONCE = 20_000
"""numpy holds the interpreter while it writes dates, so it is given few enough for the window to stay alive."""


def planes_table(catalog: Catalog) -> Table:
    """One row for each plane that is neither rejected nor weak. What is not resolved is blank."""
    kept = catalog.reported_planes
    planes = kept.values()

    def numbers(unit: str, *names: str) -> list[Column]:
        return [Column(name, np.array([getattr(plane, name) for plane in planes], float), unit) for name in names]

    def interval(name: str) -> list[Column]:
        low, high = np.reshape([getattr(plane, f"{name}_interval") for plane in planes], (-1, 2)).T
        return [Column(f"{name}_low", low, "deg"), Column(f"{name}_high", high, "deg")]

    times = numbers("s", "first_time", "last_time") if catalog.time is not None else []
    columns = [
        Column("plane", np.array(list(kept), dtype=int)),
        Column("events", np.array([plane.size for plane in planes], dtype=int)),
        *numbers("deg", "strike", "dip", "dip_direction"),
        *numbers("m", "length", "height"),
        *numbers("m2", "area"),
        *_position(np.reshape([plane.centre for plane in planes], (-1, 3)), catalog),
        *numbers("m", "thickness"),
        *interval("strike"),
        *interval("dip"),
        *(_on_clock(column, catalog) for column in times),
        *(_text(name, (getattr(plane, name) for plane in planes)) for name in ("name", "verdict", "status")),
        _text("suspect", (english(SUSPICIONS[plane.suspect]) for plane in planes)),
        _text("north_reference", [english(north_of(catalog.frame).title)] * len(planes)),
        *numbers("deg", "trend"),
        *interval("trend"),
        *numbers("m", "vertical_extent"),
        *numbers("", "support"),
        *(
            Column(name, np.array([getattr(plane, name) for plane in planes], int))
            for name in ("as_located", "may_be_two")
        ),
    ]
    if is_on_earth(catalog.frame):
        turned = [north_of(catalog.frame, "true", np.array(each.centre)).azimuth(each.strike) for each in planes]
        columns.append(Column("strike_true", np.array(turned, float), "deg"))
    if catalog.mechanisms:
        counts, misfits = checks_of(catalog, planes)
        columns += [Column("mechanisms", counts), Column("mechanism_misfit", misfits, "deg")]
    return Table(tuple(columns), title=tr("Planes"))


def catalog_table(catalog: Catalog) -> Table:
    """One row for each usable event, with its stage and plane if there are any."""
    return _events(catalog, with_planes=bool(catalog.planes))


def events_table(catalog: Catalog) -> Table:
    """One row for each data row of the file, in its order. A row that was set aside is blank, with plane -1."""
    columns = []
    for column in _events(catalog, with_planes=True).columns:
        blank = np.array("", dtype=object) if column.is_text else -1 if column.name == "plane" else np.nan
        values = np.full(catalog.source_count, blank)
        values[catalog.source_rows] = column.values
        columns.append(replace(column, values=values))
    return Table(tuple(columns), title=tr("Events"))


def _events(catalog: Catalog, with_planes: bool) -> Table:
    # Where the file's own latitude and longitude were kept, they go back as they came.
    columns = [
        column if column.unit == "m" else catalog.table.get(column.name) or column
        for column in _position(catalog.xyz, catalog)
    ]
    if catalog.time is not None:
        columns.append(_on_clock(Column("time", catalog.time, "s"), catalog))
    if catalog.stages:
        names = np.array([*(stage.name for stage in catalog.stages), ""], dtype=object)
        columns.append(Column("stage", names[catalog.stage_numbers]))
    if with_planes:
        columns.append(Column("plane", catalog.plane_numbers))
    others = [replace(each, name=each.heading, unit="") for each in catalog.table.columns if each not in columns]
    return Table(distinctly_named([*columns, *_mechanisms(catalog), *others]), title=tr("Events"))


def _mechanisms(catalog: Catalog) -> list[Column]:
    """A column of the file that says the same under the same name is not written twice."""
    if catalog.mechanisms is None:
        return []
    columns = []
    for name in ("strike", "dip", "rake"):
        values, own = np.full(catalog.size, np.nan), catalog.table.get(name)
        values[catalog.mechanisms.rows] = getattr(catalog.mechanisms, name)
        if own is None or own.is_text or not np.array_equal(own.values, values, equal_nan=True):
            columns.append(Column(name, values, "deg"))
    return columns


def _position(xyz: np.ndarray, catalog: Catalog) -> list[Column]:
    columns = [Column(name, values, "m") for name, values in zip("xyz", true_xyz(xyz, catalog.frame).T, strict=True)]
    if is_on_earth(catalog.frame):
        latitude, longitude = np.round(latitude_longitude(xyz, catalog.frame), 11)
        columns += [Column("latitude", latitude, "deg"), Column("longitude", longitude, "deg")]
    return columns


def _on_clock(seconds: Column, catalog: Catalog) -> Column:
    """Dates as ISO 8601 in UTC, to the microsecond; other times stay seconds."""
    if not catalog.dated:
        return seconds
    moments = np.rint(np.where(seconds.present, seconds.values, 0) * 1e6).astype(np.int64).view("datetime64[us]")
    texts = np.empty(len(moments), dtype=object)
    for start in range(0, len(moments), DATES_AT_ONCE):
        block = slice(start, start + DATES_AT_ONCE)
        texts[block] = np.datetime_as_string(moments[block])
    texts[~seconds.present] = ""
    return Column(seconds.name, texts)


def _text(name: str, values: Iterable[str]) -> Column:
    return Column(name, np.array(list(values), dtype=object))
