"""Columns whose signs are compass letters: in their cells, in a column beside them, or in their heading."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from fracstudio.formats import compass, headings
from fracstudio.formats.cells import without_nulls
from fracstudio.model import units
from fracstudio.model.table import Column, Table

MOST_SPELLINGS = 6
"""A column with more different cells than this holds something else than compass letters."""
_DEGREES = {
    "lat": "latitude",
    "latitude": "latitude",
    "lon": "longitude",
    "long": "longitude",
    "longitude": "longitude",
}
_GLUED = {
    "lonw": "lon w",
    "longw": "lon w",
    "latn": "lat n",
    "北纬": "lat n",
    "南纬": "lat s",
    "东经": "lon e",
    "西经": "lon w",
}
_LETTERS_HEADING = re.compile(r"column\d+|(lat|lon|hemi|dir|side|sign|north|east|ns|ew|半球|方向).*")
_BACKWARD = {"southing": "northing", "south": "north", "westing": "easting", "west": "east"}
_AXES = {"latitude": "NS", "y": "NS", "longitude": "EW", "x": "EW"}


def has_letters(column: Column) -> bool:
    """Whether raw cells are positions or bearings with compass letters, which must not be taken for units."""
    if not column.is_text or not (_role(column) or headings.key(column.name) in headings.NAMES["azimuth"]):
        return False
    sample = column.values[:: len(column.values) // 500 + 1]
    return any(isinstance(cell, str) and compass.is_lettered(cell) for cell in sample)


def with_signs(table: Table) -> Table:
    """The table with signed numbers for latitudes, longitudes, eastings and northings, and degrees for bearings."""
    columns, used = list(table.columns), set[int]()
    for at, column in enumerate(table.columns):
        role = _role(column)
        if column.is_text and headings.key(column.name) in headings.NAMES["azimuth"]:
            columns[at] = _as_numbers(column, [compass.bearing(text) for text in column.values])
        elif role and not _holds_letters(column, "NSEW"):
            beside = [near for near in (at + 1, at - 1) if 0 <= near < len(columns) and near not in used]
            letters = next((near for near in beside if _gives_sides(table.columns[near], role)), None)
            columns[at] = _signed(column, role, None if letters is None else table.columns[letters], table)
            used |= set() if letters is None else {letters}
    return Table(tuple(column for at, column in enumerate(columns) if at not in used))


def _role(column: Column) -> str:
    """Which of `_AXES` a column's heading names, with or without a side."""
    key = headings.bare_key(column.name)
    return _sided(column.name)[0] or next(
        (role for role in _AXES if _BACKWARD.get(key, key) in headings.NAMES[role]), ""
    )


def _sided(name: str) -> tuple[str, str]:
    """The role and the side that a name such as Lon_W gives; else two blanks. S_LAT is a surface latitude."""
    glued = _GLUED.get(headings.key(name), "").split()
    words = glued or [word for word in headings.words(name) if not word.startswith("deg")]
    if len(words) == 2:
        angle, side = words[::-1] if len(words[0]) > 1 and words[1] in _DEGREES else words
        if angle in _DEGREES and compass.is_point(side, _AXES[_DEGREES[angle]]):
            return _DEGREES[angle], side
    return "", ""


def _gives_sides(column: Column, role: str) -> bool:
    """Whether a column has the letters of its neighbour. One with a name of its own, such as Phase, does not."""
    return bool(_LETTERS_HEADING.fullmatch(headings.key(column.name))) and _holds_letters(column, _AXES[role])


def _holds_letters(column: Column, axis: str) -> bool:
    if not column.is_text or not column.present.any():
        return False
    cells = set(column.values[:5000]) - {""}
    return len(cells) <= MOST_SPELLINGS and all(compass.is_point(cell.rstrip("."), axis) for cell in cells)


def _signed(column: Column, role: str, letters: Column | None, table: Table) -> Column:
    is_angle, key = role in ("latitude", "longitude"), headings.bare_key(column.name)
    sided = _sided(column.name)[1]
    caption = sided or column.unit
    if key in _BACKWARD and any(headings.bare_key(name) in headings.NAMES[role] for name in table.names):
        return column  # beside a column for north, one called South is something else
    if column.is_text:
        column = _as_numbers(
            column,
            [compass.degrees(text, caption) if is_angle else compass.offset(text) for text in column.values.tolist()],
        )
    else:
        known = without_nulls(column.values)
        if letters is not None:
            sides = {cell: compass.is_backward(compass.points_in(cell)) for cell in set(letters.values)}
            backward = np.array([sides[cell] for cell in letters.values])
            column = replace(column, values=np.where(backward, -np.abs(known), known) + 0.0)
        # Negative numbers under "Longitude W" have their sign already.
        elif key in _BACKWARD or (is_angle and compass.is_backward(compass.side_in(caption)) and (known > 0).any()):
            column = replace(column, values=0.0 - known)
    name = role if sided else _BACKWARD.get(key, column.name)
    unit = (
        "deg"
        if is_angle and (compass.points_in(column.unit) or units.dimension(column.unit) == "time")
        else column.unit
    )
    return replace(column, name=column.name if table.get(name) else name, unit=unit)


def _as_numbers(column: Column, numbers: list[float | None]) -> Column:
    values = np.array(numbers, float)
    return replace(column, values=values) if np.isfinite(values).any() else column
