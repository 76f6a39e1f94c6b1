"""Which role each column's name gives it, whatever the kind of table."""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import pairwise

import numpy as np

from fracstudio.formats import headings
from fracstudio.formats.cells import without_nulls
from fracstudio.formats.headings import is_vertical
from fracstudio.formats.interpret.lengths import LENGTHS
from fracstudio.formats.interpret.meaning import Roles
from fracstudio.formats.interpret.time_columns import SIDE_MEASURE, calendar_runs, complete_time, stage_times
from fracstudio.model import units
from fracstudio.model.table import Column, Table

OF_POSITION = ("x", "y", "latitude", "longitude", "z")
_ANY_TYPE = ("well", "lease", "dataset", "run", "sample", "stage", "time", "date", "start", "end", "time_zone")
_OF_EVENTS = ("x", "y", "z", "depth", "latitude", "longitude", "magnitude", "time", "date")
# For a role that no heading names as a whole, the words of which one in a heading is enough.
_TELLING_WORDS = {
    "latitude": {"lat", "latitude"},
    "longitude": {"lon", "long", "longitude"},
    "x": {"easting"},
    "y": {"northing"},
    "inclination": {"inc", "incl", "inclination"},
    "azimuth": {"azi", "azim", "azimuth"},
    "magnitude": {"magnitude", "mag", "mw", "ml", "mb"},
    "label": {"formation", "fm", "horizon", "marker", "stratigraphic"},
}
_OTHER_END = {"bh", "bhl", "bottom", "bottomhole", "btm", "toe"}
"""In the name of a coordinate that is not the wellhead's."""
_MAGNITUDE_SCALES = ("ms", "md", "mb", "mc")
"""Surface-wave, duration, body-wave and coda magnitudes. Ms is also milliseconds, and MD a measured depth."""
LARGEST_MAGNITUDE = 10
_MEASURED = {"md", "measured", "mmd", "mdkb", "mdrkb", "mdrt", "测深", "斜深"}
_DATUM_WORDS = {"kb", "rkb", "rt", "df", "brt", "below"}
_LEAST_API_NUMBER = 1e8
"""It has ten digits or more, or nine where a leading zero was lost."""


def named_roles(table: Table, fixed: Roles) -> dict[str, str]:
    """For every role, the column with its surest name that is of the right type."""
    free = [column for column in table.columns if column.name not in fixed.values()]
    runs = calendar_runs(free)
    free = [column for column in free if column.name not in runs.values()]
    found = _by_name(free) | runs
    scales = _magnitude_scales(found, free)
    if scales:
        free = [column for column in free if column not in scales]
        found = _by_name(free) | runs
    if "depth" not in found and not {"top", "base"} <= found.keys():
        deep = (c for c in free if re.search("depth|深度", headings.key(c.name)) and c.name not in found.values())
        if name := next((column.name for column in deep if not SIDE_MEASURE.search(column.name)), ""):
            found["depth"] = name
    if "latitude" in found and not found.keys() & {"depth", "z"}:
        found["depth"] = next((column.name for column in free if _is_focal_depth(column, found)), "")
    _prefer_measured_depths(found, free)
    for column in filter(_holds_api_numbers, free):
        found.setdefault("well", column.name)
    if "x" in found and "y" in found and "depth" not in found and "offset z" in found:
        found.setdefault("z", found["offset z"])
    _settle_calendar(found, table)
    found |= fixed
    _add_by_words(found, free)
    if "magnitude" not in fixed:
        _choose_magnitude(found, free, scales)
    if "stage" in found or "start" in found or not found.keys() & {"depth", "top", "x", "latitude"}:
        found |= {role: name for role, name in stage_times(table).items() if role not in fixed}
    found = {role: name for role, name in found.items() if name}
    _add_axes(found, free, fixed)
    if {"x", "y"} <= found.keys() or {"latitude", "longitude"} <= found.keys():
        complete_time(found, table, fixed)
    return found


def _is_focal_depth(column: Column, found: Roles) -> bool:
    """By a seismologist's short name for it: h, or GeoNet's CD for the centroid's depth."""
    key = headings.key(column.name)
    return not column.is_text and ((key == "h" and column.unit == "km") or (key == "cd" and "magnitude" in found))


def _magnitude_scales(found: Roles, columns: list[Column]) -> list[Column]:
    """The columns of a list of places that have a magnitude's short name, and numbers that fit one."""
    if "inclination" in found or not ({"latitude", "longitude"} <= found.keys() or {"x", "y", "z"} <= found.keys()):
        return []
    named = (c for c in columns if headings.key(c.name) in _MAGNITUDE_SCALES and not c.is_text)
    scales = []
    for column in named:
        values = without_nulls(column.values)
        is_plain = not column.unit and column.name == headings.without_unit(column.name)
        is_magnitude = "latitude" in found if headings.key(column.name) == "md" else (values % 1 > 0).any()
        if is_plain and is_magnitude and not (np.abs(values) >= LARGEST_MAGNITUDE).any():
            scales.append(column)
    return scales


def _choose_magnitude(found: dict[str, str], columns: list[Column], scales: list[Column]) -> None:
    """The surest name, unless it is blank or 0 for most events that another has. Agencies give Mw to the largest."""
    named = [c for name in headings.NAMES["magnitude"] for c in columns if headings.key(c.name) == name]
    own = [column for column in columns if column.name == found.get("magnitude")]
    candidates = [column for column in (*own, *named, *scales) if not column.is_text]
    if candidates and (own or scales):
        counts = [np.count_nonzero(np.nan_to_num(without_nulls(column.values))) for column in candidates]
        found["magnitude"] = next(c.name for c, n in zip(candidates, counts, strict=True) if 2 * n >= max(counts))


def _holds_api_numbers(column: Column) -> bool:
    """A column called API may also hold a gamma ray or an oil's gravity, but those have fewer digits."""
    if headings.key(column.name) != "api" or not column.count:
        return False
    return column.is_text or bool(np.nanmin(column.values) > _LEAST_API_NUMBER)


def _by_name(columns: list[Column]) -> dict[str, str]:
    by_key, by_bare_key = defaultdict(list), defaultdict(list)
    for column in columns:
        by_key[headings.key(column.name)].append(column)
        by_bare_key[headings.bare_key(column.name)].append(column)
    found = {}
    for role, names in headings.NAMES.items():
        keyed = (by_key, by_bare_key) if role in _OF_EVENTS else (by_key,)
        named = (column for columns in keyed for name in names if name in columns for column in columns[name])
        fitting = (c for c in named if role in _ANY_TYPE or c.is_text == (role == "label"))
        if name := next((c.name for c in fitting if role in LENGTHS or c.present.any()), ""):
            found[role] = name
    return found


def _add_by_words(found: dict[str, str], columns: list[Column]) -> None:
    for role, telling in _TELLING_WORDS.items():
        for column in columns:
            if role in found or telling.isdisjoint(headings.words(column.name)) or column.name in found.values():
                continue
            is_other = SIDE_MEASURE.search(column.name) or "dip" in column.name.lower()
            is_other = is_other or (role in OF_POSITION and not _OTHER_END.isdisjoint(headings.words(column.name)))
            if column.is_text == (role == "label") and column.present.any() and not is_other:
                found[role] = column.name


def _add_axes(found: dict[str, str], columns: list[Column], fixed: Roles) -> None:
    """Columns such as QC_LOC_X, QC_LOC_Y and QC_LOC_Z, whose names differ only in the axis, beside a magnitude."""
    if found.keys() & {"x", "y", "latitude"} or fixed.keys() & {"x", "y"} or not found.keys() & {"magnitude", "time"}:
        return
    usable = (column for column in columns if not column.is_text and not SIDE_MEASURE.search(column.name))
    by_words = {headings.words(column.name): column.name for column in usable if not column.family}
    for words in by_words:
        axes = {axis: by_words.get(tuple(axis if word == "x" else word for word in words), "") for axis in "xyz"}
        if "x" in words and axes["y"] and not {"acc", "mag", "vel", "sd", "sig"} & set(words):
            found |= {axis: name for axis, name in axes.items() if name and axis not in found}
            return


def _prefer_measured_depths(found: dict[str, str], columns: list[Column]) -> None:
    """Where the depth that was found is vertical, or there is none, the column that calls itself measured."""
    by_name = {column.name: column for column in columns}
    for role in ("top", "base", "depth"):
        present = by_name.get(found.get(role, ""))
        if (present and not is_vertical(present)) or (not present and role == "depth" and "top" in found):
            continue
        for column in columns:
            words = headings.words(column.name)
            rest = "".join(w for w in words if w not in _MEASURED | _DATUM_WORDS and units.dimension(w) != "length")
            says_so = bool(present) or not _MEASURED.isdisjoint(words)
            named = rest in headings.NAMES[role] or (role == "depth" and not rest and words[:1] == ("md",))
            if (
                named
                and says_so
                and column.present.any()
                and not (column.is_text or is_vertical(column) or column.name in found.values())
            ):
                found[role] = column.name
                if present and role == "depth":
                    found.setdefault("z", present.name)
                break


def _settle_calendar(found: dict[str, str], table: Table) -> None:
    """MM is a month after a year and a minute after an hour. DY, DIA and Tag are days only beside a month."""
    after = {"year": "month", "hour": "minute"}
    for before, name in pairwise(table.names):
        if re.fullmatch(r"mm(_2)?", name, re.IGNORECASE):
            found |= {role: name for first, role in after.items() if found.get(first) == before and role not in found}
    if headings.key(found.get("day", "")) in ("dy", "dia", "tag") and "month" not in found:
        del found["day"]
