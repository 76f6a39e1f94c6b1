"""Columns that say in another form what a role needs, such as a span or a thickness; and tables side by side."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from fracstudio.formats import headings
from fracstudio.formats.cells import quantity, without_nulls
from fracstudio.formats.compass_columns import with_signs
from fracstudio.formats.options import ReadOptions
from fracstudio.formats.sheet import Sheet
from fracstudio.formats.well_names import with_lease
from fracstudio.messages import listed, tr
from fracstudio.model import units
from fracstudio.model.table import Column, Table

_AREAS = ("field", "fieldname", "site")
_BESIDE_TOPS = ("td", "totaldepth", "gl", "api", *headings.NAMES["well"], *headings.NAMES["datum_height"])
FEWEST_TOPS_ACROSS = 3
"""Fewer columns of numbers can grow to the right by chance."""
_MONTHS = {name: number for number, name in enumerate(re.findall("...", "janfebmaraprmayjunjulaugsepoctnovdec"), 1)}


def side_by_side(sheet: Sheet) -> list[Sheet]:
    """The tables of a sheet that repeats its depth column, with other depths, in front of more curves."""
    columns, depth = sheet.table.columns, _named(sheet.table, "depth")
    if depth is None or sheet.kind:
        return [sheet]
    again = (sheet.written_names.get(c.name, "").casefold() == depth.name.casefold() and not c.is_text for c in columns)
    starts = [*np.flatnonzero(list(again)), len(columns)]
    one_grid = all(np.array_equal(columns[at].values, depth.values, equal_nan=True) for at in starts[1:-1])
    if one_grid or np.diff(starts).min() < 2:
        return [sheet]
    parts = ((replace(columns[at], name=depth.name), *columns[at + 1 : end]) for at, end in pairwise(starts))
    return [replace(sheet, table=Table((*columns[: starts[0]], *part))) for part in parts]


def with_tops_in_rows(sheet: Sheet, options: ReadOptions) -> Sheet:
    """A table with a row for each well and a column for each formation, as one with a row for each top.

    No formation may have a known name. Unless the user says that it holds tops, each row must deepen to the right.
    """
    well = _named(sheet.table, "well", text=True)
    if well is None or sheet.kind or options.kind not in ("", "tops"):
        return sheet
    others = [column for column in sheet.table.columns if column is not well]
    picks = [column for column in others if not column.is_text and headings.key(column.name) not in _BESIDE_TOPS]
    is_corrected = any(column.name in options.columns.values() for column in picks)
    if is_corrected or any(c.family or headings.is_known(c.name) for c in picks) or len({c.unit for c in picks}) != 1:
        return sheet
    depths = np.column_stack([without_nulls(column.values, sheet.null) for column in picks])
    picked, unit = np.isfinite(depths), picks[0].unit
    deepens = (depths >= np.fmax.accumulate(depths, axis=1))[picked].all() and (depths[picked] >= 0).all()
    is_listed = len(set(well.values.tolist())) == sheet.table.rows > 1 and len(picks) >= FEWEST_TOPS_ACROSS
    if len(picks) < 2 or (unit and units.dimension(unit) != "length") or not (options.kind or (deepens and is_listed)):
        return sheet
    rows, at = np.nonzero(picked)
    names = np.array([column.name for column in picks], object)
    columns = (replace(well, values=well.values[rows]), Column("top", names[at]), Column("depth", depths[picked], unit))
    said = tr("The columns {names} are taken as the depths of tops.", names=listed(names.tolist()))
    return replace(sheet, table=Table(columns), lines=sheet.lines[rows], kind="tops", notes=(*sheet.notes, said))


def with_plain_columns(table: Table) -> Table:
    """With plain numbers for tops, bases, months, latitudes and longitudes, and with wells' full names."""
    table = _with_month_numbers(_with_leases(with_signs(table)))
    if table.get("base") or _named(table, "base"):
        return table
    span = _named(table, "span", text=True) or _named(table, "depth", text=True)
    if span and not table.get("top") and (split := _split(table, span))["base"].present.any():
        return split
    cluster = _named(table, "cluster")
    if cluster and headings.stage_column(table) and not table.get("top") and not _named(table, "top"):
        ends = (replace(cluster, name=name) for name in ("top", "base"))
        return Table((*(column for column in table.columns if column is not cluster), *ends))
    top, thickness = _named(table, "top"), _named(table, "thickness")
    if top and thickness and not _named(table, "depth") and not _names_tops(table):
        size = units.convert(1.0, thickness.unit, top.unit) if units.convertible(thickness.unit, top.unit) else 1
        return table.with_column(Column("base", top.values + size * without_nulls(thickness.values), top.unit))
    return table


def _with_leases(table: Table) -> Table:
    """A bare well number takes its lease's name; or its field's or site's, if several of those use that number."""
    texts = {headings.key(column.name): column for column in reversed(table.columns) if column.is_text}
    well = next((texts[name] for name in headings.NAMES["well"] if name in texts), None)
    areas = (c for c in table.columns if headings.key(c.name) in (*headings.NAMES["lease"], *_AREAS))
    area = _named(table, "lease", text=True) or next(areas, None)
    if well is None or area is None:
        return table
    pairs = list(zip(well.values.tolist(), area.as_text().tolist(), strict=True))
    names = {pair: with_lease(*pair) for pair in set(pairs)}
    placed = [name for name, place in names if place]
    if headings.key(area.name) in _AREAS and len(set(placed)) == len(placed):
        return table
    table = table.with_column(replace(well, values=np.array([names[pair] for pair in pairs], object)))
    return Table(tuple(column for column in table.columns if column is not area))


def _with_month_numbers(table: Table) -> Table:
    column = _named(table, "month", text=True)
    if column is None:
        return table
    numbers = {name: _MONTHS.get(name[:3].lower(), np.nan) for name in set(column.values)}
    values = np.array([numbers[name] for name in column.values], float)
    return table.with_column(replace(column, values=values)) if np.isfinite(values).any() else table


def _named(table: Table, role: str, text: bool = False) -> Column | None:
    return next((c for c in table.columns if c.is_text == text and headings.key(c.name) in headings.NAMES[role]), None)


def _names_tops(table: Table) -> bool:
    """A list of formation tops often gives their thicknesses too."""
    return bool(_named(table, "label", text=True)) and not any(column.family for column in table.columns)


def _split(table: Table, span: Column) -> Table:
    """Top and base columns in place of one that reads "1525.0~1528.0"."""
    ends = np.full((table.rows, 2), np.nan)
    for row, text in enumerate(span.values):
        parts = re.split(r"[~～—–－-]+| to ", text)
        if len(parts) == 2:
            top, base = ((quantity(part) or [np.nan])[0] for part in parts)
            ends[row] = top, _in_full(base, top, parts[1])
    added = (Column(name, values, span.unit) for name, values in zip(("top", "base"), ends.T.copy(), strict=True))
    return Table((*(column for column in table.columns if column is not span), *added))


def _in_full(base: float, top: float, written: str) -> float:
    """Core reports leave out the digits that a base shares with its top: 7099.5-00.5 ends at 7100.5."""
    whole = re.split(r"\D", written.strip())[0]
    place = 10.0 ** len(whole)
    if not (whole and base < top and place <= top):
        return base
    full = round(top // place * place + base, 6)
    return full if full >= top else full + place
