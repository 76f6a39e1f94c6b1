"""The one table reader: cells, from text or a workbook, as a sheet of typed columns."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fracstudio.formats import headings
from fracstudio.formats.cells import quantity, typed, without_nulls
from fracstudio.formats.compass_columns import has_letters
from fracstudio.formats.parsers.rows import Piece, gather
from fracstudio.formats.parsers.table_body import Body
from fracstudio.formats.sheet import Sheet
from fracstudio.formats.well_header import stated_unit, well_facts
from fracstudio.messages import tr
from fracstudio.model.record import free_name
from fracstudio.model.table import Column, Table

_IDENTIFIERS = ("id", "no", "number", "layer", "layerno", "event", "eventid", "层号")
_NUMERIC_ROLES = ("depth", "top", "base", "x", "y", "z", "latitude", "longitude", "magnitude", "inclination", "azimuth")


def _expected(name: str) -> str:
    key, kind = headings.key(name), headings.family_named(name)
    if key in headings.NAMES["well"]:
        return "text"
    if (
        kind.role == "label"
        or key in _IDENTIFIERS
        or any(key in headings.NAMES[role] for role in ("label", "run", "sample", "stage"))
    ):
        return "number" if key == "top" else "label"
    return "number" if kind.unit or any(key in headings.NAMES[role] for role in _NUMERIC_ROLES) else ""


def typed_table(raw: Iterable[Column], lines: np.ndarray, decimal: str, notes: list[str]) -> Table:
    """Columns of raw cells as numbers or text, each under a name of its own."""
    columns: dict[str, Column] = {}
    for column in raw:
        column, remarks = typed(column, lines, decimal, "text" if has_letters(column) else _expected(column.name))
        if column.name.casefold() in columns:
            name = free_name(column.name, columns)
            remarks.append(tr("The name {name} is repeated: the later column is {new}.", name=column.name, new=name))
            column = replace(column, name=name)
        columns[column.name.casefold()] = column
        notes += remarks
    return Table(tuple(columns.values()))


def measured_index(table: Table) -> Column:
    """The first curve, unless that is a vertical depth and a full curve of measured depths stands beside it."""
    first = table.columns[0]
    if not headings.is_vertical(first):
        return first
    depths = (
        c for c in table.columns if headings.key(c.name) in headings.NAMES["depth"] and not headings.is_vertical(c)
    )
    full = (c for c in depths if not c.is_text and np.isfinite(without_nulls(c.values)).all())
    return next(full, first)


def _had_commas(raw: Column, read: Column) -> bool:
    return raw.is_text and not read.is_text and any(isinstance(cell, str) and "," in cell for cell in raw.values)


def make_sheet(body: Body, pieces: Iterable[Piece], decimal: str, name: str = "") -> Sheet:
    """`pieces` are the rows that `body` keeps."""
    lines, cells = gather(pieces)
    header, notes = body.header, body.notes
    raw = [
        Column(heading or f"column{number}", values, unit)
        for number, (heading, unit, values) in enumerate(zip(header.names, header.units, cells, strict=True), 1)
    ]
    columns = typed_table(raw, lines, decimal, notes).columns
    table = Table(tuple(c for c, heading in zip(columns, header.names, strict=True) if heading or c.present.any()))
    well, aliases = well_facts(header.facts)
    facts = header.facts
    if body.wells and not header.text_columns:
        titles = np.array([well, *body.wells.values()], object)
        table, facts = table.with_column(Column("well", titles[np.searchsorted(list(body.wells), lines)])), []
    nulls = (quantity(fact.value) for fact in header.facts if headings.key(fact.name) in ("null", "nullvalue"))
    return Sheet(
        table=table,
        lines=lines,
        written_names={c.name: heading for c, heading in zip(columns, header.names, strict=True)},
        name=name,
        well=well,
        aliases=aliases,
        facts=facts,
        null=next((number[0] for number in nulls if number), None),
        depth_unit=stated_unit(header.facts, "depth"),
        map_unit=stated_unit(header.facts, "map"),
        commas=decimal == "comma" or any(map(_had_commas, raw, columns)),
        notes=tuple(notes),
    )
