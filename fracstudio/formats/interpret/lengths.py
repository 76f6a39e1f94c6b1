"""The units of depths and coordinates where a table gives none, and the way in which the vertical grows."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from fracstudio.formats import headings
from fracstudio.formats.cells import coordinates_without_nulls
from fracstudio.formats.interpret.merged_cells import filled_down
from fracstudio.messages import joined, tr
from fracstudio.model import units
from fracstudio.model.table import Column, Table

LENGTHS = ("depth", "top", "base", "x", "y", "z")
"""The roles that hold a length."""
DEPTH_ASSUMED = tr("No unit is given for depth: taken as m.")
_UPWARD = ("zup", "zelevation", "up", "u", "elevation", "elev", "altitude", "height", "海拔", "高程")
DEEPEST_KM = 60
"""Of events in the crust."""
_DEEPEST_SLAB_KM = 750
_REGIONAL_DEGREES = 0.2
_REGIONAL_MAGNITUDE = 3
"""A catalog that is wider, or whose events are larger, is a region's and not a mine's or a frac job's."""
_SAME_AXIS = 0.9
"""The correlation above which two columns hold the same coordinate."""
_UNIT_HEADING = re.compile(r"(depth|md|深度)?(units?|uom|ouom|单位)(ofmeasure)?")
_UNIT_AND_DATUM = re.compile(r"^(m|ft)(r?kb|rt|md|tvd(?:ss)?)$")
"""As in ftKB and mMD."""
_REMARK = re.compile(
    r"md|tvd(ss)?|ss|r?kb|rt|df|gl|m?sl|up(ward)?s?|down(ward)?s?|below|above|depth|elev(ation)?|positive|east|north"
    r"|local|grid|utm|logger|driller|log|core|shifted|measured"
)


def with_plain_unit(column: Column) -> Column:
    """Where a length's brackets say more than its unit, as in "Z (m, positive down)", that becomes its description."""
    if units.dimension(column.unit) in ("length", "time", "angle"):
        return column
    words = re.findall(r"[^\W_]+", _UNIT_AND_DATUM.sub(r"\1 \2", column.unit.lower()))
    if not any(map(_REMARK.fullmatch, words)):
        return column
    unit = next((word for word in reversed(words) if units.dimension(word) == "length"), "")
    return replace(column, unit=unit, description=column.description or column.unit)


def with_unit_column_applied(table: Table, chosen: Collection[str], notes: list[str]) -> Table:
    """Where a column gives each row's unit of depth, the depths in the first row's, and the table without it."""
    named = (c for c in table.columns if c.is_text and _UNIT_HEADING.fullmatch(headings.key(c.name)))
    column = next((c for c in named if c.name not in chosen and c.present.any()), None)
    if column is None or any(units.dimension(cell) != "length" for cell in set(column.values) - {""}):
        return table
    roles = ("depth", "top", "base", "thickness", "z")
    depths = [
        c
        for c in table.columns
        if not (c.is_text or c.unit) and any(headings.key(c.name) in headings.NAMES[r] for r in roles)
    ]
    if not depths:
        return table
    unit = column.values[np.argmax(column.present)]
    cells = [cell or unit for cell in filled_down(column).values]
    size_of = {cell: units.convert(1.0, cell, unit) for cell in set(cells)}
    sizes = np.array([size_of[cell] for cell in cells])
    if (sizes != 1).any():
        notes.append(
            tr("{column} gives several units: the depths were converted to {unit}.", column=column.name, unit=unit)
        )
    for depth in depths:
        table = table.with_column(replace(depth, values=coordinates_without_nulls(depth.values) * sizes, unit=unit))
    return Table(tuple(each for each in table.columns if each is not column))


def with_length_units(table: Table, roles: Mapping[str, str], kind: str, along_well: bool, notes: list[str]) -> Table:
    """A length with no unit takes its neighbours', or else metres; an event's depth may show that it is in km."""
    lengths = {role: table[roles[role]] for role in LENGTHS if role in roles and not table[roles[role]].is_text}
    given = next((column.unit for column in lengths.values() if units.dimension(column.unit) == "length"), "")
    if kind == "events" and units.usual_spelling(given) == "km" and "x" in lengths and not lengths["x"].unit:
        given = given if _map_in_kilometres(lengths) else ""
    given = _plain_foot(given)
    assumed: dict[str, list[str]] = {}
    for role, column in lengths.items():
        if role not in ("x", "y") and _plain_foot(column.unit) != column.unit:
            table = table.with_column(replace(column, unit="ft"))
        elif not column.unit:
            unit = (
                "km"
                if (kind, role) == ("events", "z") and _in_kilometres(lengths, _is_regional(table, roles))
                else given or "m"
            )
            table = table.with_column(replace(column, unit=unit, unit_assumed=not given or unit != given))
            assumed.setdefault(unit, []).append(column.name)
    if assumed and not given and along_well:
        notes.append(DEPTH_ASSUMED)
    else:
        for unit, names in assumed.items():
            notes.append(tr("No unit is given for {names}: taken as {unit}.", names=joined(names, ", "), unit=unit))
    return table


def _plain_foot(unit: str) -> str:
    """The US survey foot is longer by 2 mm in a kilometre, which counts on a map and not down a well."""
    return "ft" if units.usual_spelling(unit) == "ftUS" else unit


def _is_regional(table: Table, roles: Mapping[str, str]) -> bool:
    def known(role: str) -> np.ndarray:
        column = table.get(roles.get(role, ""))
        return np.empty(0) if column is None or column.is_text else column.values[column.present & (column.values != 0)]

    wide = any(
        len(v) and np.ptp(np.percentile(v, [10, 90])) > _REGIONAL_DEGREES for v in map(known, ("latitude", "longitude"))
    )
    magnitudes = known("magnitude")
    return wide or bool(len(magnitudes) and np.median(magnitudes) >= _REGIONAL_MAGNITUDE)


def _in_kilometres(lengths: Mapping[str, Column], is_regional: bool) -> bool:
    """Small depths are, under latitudes and longitudes, or under a map hundreds of times as wide as they vary."""
    depth = lengths["z"].values
    located = np.isfinite(depth) & (depth != 0)
    if not located.any():
        return False
    shallow, typical, deep = np.percentile(np.abs(depth[located]), [10, 50, 90])
    if "x" not in lengths:
        return bool(deep <= DEEPEST_KM or (is_regional and np.abs(depth[located]).max() <= _DEEPEST_SLAB_KM))
    east = lengths["x"].values[located & lengths["x"].present]
    width = np.ptp(np.percentile(east, [10, 90])) if len(east) else 0
    return bool(0.2 < typical <= min(DEEPEST_KM, width / 10) and 0 < 100 * (deep - shallow) < width)


def _map_in_kilometres(lengths: Mapping[str, Column]) -> bool:
    """Under depths in kilometres, whether a map in metres would make the cloud a needle."""
    if not all(role in lengths for role in "xyz"):
        return False
    points = np.column_stack([lengths[role].values for role in "xyz"])
    points = points[np.isfinite(points).all(1) & points.any(1)]
    if len(points) < 3:
        return False
    spread = np.ptp(np.percentile(points, [10, 90], axis=0), axis=0)
    return bool(0 < spread[:2].max() < 30 * spread[2])


def may_be_kilometres(lengths: Mapping[str, Column], xyz: np.ndarray) -> bool:
    """Whether events with no unit, read in metres as `xyz`, make a small cloud that lies only a few metres deep."""
    if not all(column.unit_assumed and column.unit == "m" for column in lengths.values()) or len(xyz) < 10:
        return False
    shallow, deep = np.percentile(-xyz[:, 2], [10, 90])
    return bool(max(0.5, deep / 4) < shallow and deep < 20 and _map_in_kilometres(lengths))


def is_unfilled(column: Column) -> bool:
    """Whether a program has written only zeros in a column that it had no values for."""
    return not column.is_text and not column.values[column.present].any()


def z_positive(column: Column, kind: str, depth: Column | None = None) -> str:
    """From the column's name. Where that leaves it open, from the table's depths, or the sign that they would have."""
    key = headings.bare_key(column.name)
    if said := re.search(r"\b(?:(down|below|depth)|up|above|elev)", column.description.lower()):
        return "down" if said[1] else "up"
    if key in _UPWARD or column.is_text or not column.present.any():
        return "up"
    typical = np.nanmedian(column.values)
    ends_in_z = headings.words(column.name)[-1:] == ("z",)
    if key == "dz" or ends_in_z or (key.startswith("z") and key not in ("zdown", "zdepth", "ztvd")):
        if kind == "events" and depth is not None and not depth.is_text and depth.name != column.name:
            both = depth.present & column.present
            if is_unfilled(depth):  # as hypoDD leaves it on a local grid, whose Z is down
                return "down"
            if both.any() and np.ptp(depth.values[both]) and np.ptp(column.values[both]):
                agreement = np.corrcoef(np.abs(depth.values[both]), column.values[both])[0, 1]
                if abs(agreement) > _SAME_AXIS:
                    return "down" if agreement > 0 else "up"
        return "down" if typical > 0 and (units.usual_spelling(column.unit) == "km" or kind == "survey") else "up"
    return "up" if ("tvd" in key or key == "subsea") and typical < 0 else "down"
