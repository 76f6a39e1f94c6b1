"""Tops, wellheads and surveys as tables that the user types and pastes into."""

from __future__ import annotations

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats import headings
from fracstudio.formats.well_names import name_key
from fracstudio.formatting import parse_number
from fracstudio.messages import shortened, tr
from fracstudio.model import units
from fracstudio.model.project import Project
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

FARTHEST = 1e8
"""No depth or coordinate is larger."""


class Typed(NamedTuple):
    """What is put into one cell."""

    row: int
    column: str
    """Its name in the table."""
    text: str
    unit: str = ""
    """The unit that a pasted heading gave, if any."""


class Incomplete(InputError):
    """What was typed is right so far, and waits for the other cells of its row."""


class Sheet:
    """A table, and what typing into it does to the project. Lengths are in `unit`."""

    table: Table
    unit: str

    def is_editable(self, column: str) -> bool:
        raise NotImplementedError

    def edited(self, project: Project, cells: Sequence[Typed]) -> Project:
        """All of the cells or, with an `InputError`, none."""
        raise NotImplementedError

    def pasted(self, text: str, row: int, column: int, order: Sequence[int]) -> list[Typed]:
        """What a spreadsheet's cells mean here. The cursor is at `row` and `column`, and the rows are in `order`."""
        raise NotImplementedError

    def from_cursor(self, block: Sequence[Sequence[str]], rows: Sequence[int], column: int) -> list[Typed]:
        names = self.table.names[column:]
        if len(block) > len(rows) or max(map(len, block)) > len(names):
            raise InputError(tr("The pasted cells reach beyond the table. Click where the first of them belongs."))
        cells = (Typed(row, *cell) for row, line in zip(rows, block) for cell in zip(names, line))  # noqa: B905
        return [cell for cell in cells if self.is_editable(cell.column)]

    def length_in(self, cell: Typed, unit: str) -> float | None:
        value = number_in(cell)
        if cell.unit and not units.convertible(cell.unit, "m"):
            raise InputError(tr("{unit} is not a unit of length.", unit=shortened(cell.unit)))
        return None if value is None else converted(value, cell.unit or self.unit, unit)


class WellSheet(Sheet):
    """A row for each well. Pasted rows that start with a well's name go to that well, in whatever order they come."""

    def __init__(self, wells: Sequence[Well], unit: str) -> None:
        self.wells, self.unit = wells, unit
        self.names = Column.titled(tr("Well"), np.array([well.name for well in wells], object))

    def is_editable(self, column: str) -> bool:
        return column != self.names.name

    def column_headed(self, heading: str) -> str:
        """The name of the column that a pasted heading means, or "" if it is to be passed over."""
        raise NotImplementedError

    def edited_well(self, well: Well, cells: Sequence[Typed]) -> Well:
        raise NotImplementedError

    def edited(self, project: Project, cells: Sequence[Typed]) -> Project:
        of_well = defaultdict(list)
        for cell in cells:
            of_well[self.wells[cell.row].id].append(cell)
        wells = [self.edited_well(project.well(well_id), own) for well_id, own in of_well.items()]
        changed = [well for well in wells if well is not project.find(well.id)]
        return project.with_subjects(changed) if changed else project

    def pasted(self, text: str, row: int, column: int, order: Sequence[int]) -> list[Typed]:
        block = cells_of(text)
        known = {name_key(name): at for at, well in enumerate(self.wells) for name in well.aliases}
        known |= {name_key(well.name): at for at, well in enumerate(self.wells)}
        exact = {well.name: at for at, well in enumerate(self.wells)}
        rows = [exact.get(line[0], known.get(name_key(line[0]))) for line in block]
        first = block[0][0]
        is_text = column >= len(self.table.columns) or self.table.columns[column].is_text
        starts_with_word = bool(first) and not is_number(first) and (not is_text or named_by(first, {"well": "well"}))
        has_names = (rows[0] is not None or (not first and None not in rows[1:])) and len(block[0]) > 1
        if not (starts_with_word or (has_names and rows[-1] is not None)):
            return self.from_cursor(block, order[row:], column)
        head = block[0] if rows[0] is None and not any(map(is_number, block[0][1:])) else []
        body, rows = block[bool(head) :], rows[bool(head) :]
        if not body:  # A lone word is no heading: it is refused as if it were typed.
            return self.from_cursor(block, order[row:], column)
        if None in rows:
            name = shortened(body[rows.index(None)][0])
            raise InputError(tr("The project has no well {name}, so nothing was pasted.", name=name))
        return self.by_name(head[1:], [line[1:] for line in body], [at or 0 for at in rows], column)

    def by_name(self, head: list[str], body: list[list[str]], rows: list[int], column: int) -> list[Typed]:
        """`rows` are those of the wells that the lines of `body` started with."""
        if not head:
            return self.from_cursor(body, rows, column)
        return under_headings(body, rows, [(self.column_headed(each), unit_of(each)) for each in head])


def under_headings(body: Iterable[Sequence[str]], rows: Iterable[int], head: Sequence[tuple[str, str]]) -> list[Typed]:
    """`head` has the name and unit of each column. Those with no name are passed over."""
    twice = [name for name, count in Counter(name for name, _ in head).items() if name and count > 1]
    if twice:
        raise InputError(tr("Two of the pasted columns mean {name}. Paste only one of them.", name=twice[0]))
    if not any(name for name, _ in head):
        raise InputError(tr("None of the pasted headings is one of this table's."))
    return [
        Typed(row, name, text, unit)
        for row, line in zip(rows, body, strict=True)
        for (name, unit), text in zip(head, line, strict=False)
        if name
    ]


def cells_of(text: str) -> list[list[str]]:
    """The clipboard's rows. An empty line between others is a row with one empty cell."""
    try:
        lines = list(csv.reader(io.StringIO(text.rstrip("\r\n"), newline=""), delimiter="\t"))
    except csv.Error:
        lines = []
    if not lines:
        raise InputError(tr("There is nothing to paste. Copy cells in a spreadsheet first."))
    return [[cell.strip() for cell in line] or [""] for line in lines]


def named_by(heading: str, roles: Mapping[str, str]) -> str:
    """What `roles` gives for the role that import would see in the heading; "" if none."""
    key = headings.key(headings.split_unit(heading)[0])
    return next((name for role, name in roles.items() if key in headings.NAMES.get(role, (role,))), "")


def unit_of(heading: str) -> str:
    return units.usual_spelling(headings.split_unit(heading)[1]) or ""


def is_number(text: str) -> bool:
    """Whether it is meant as one, even if it is one that `parse_number` refuses."""
    return any(letter.isdigit() for letter in text) and all(each.isdigit() or each in "+-−.,eE " for each in text)


def number_in(cell: Typed) -> float | None:
    value = parse_number(cell.text) if cell.text.strip() else None
    if value and abs(value) > FARTHEST:
        raise InputError(tr("{text} is too large.", text=cell.text))
    return value


def converted(value: units.Values, own: str, wanted: str) -> units.Values:
    """Depths that are no lengths, such as times, stay as they are."""
    return units.convert(value, own, wanted) if units.convertible(own, wanted) else value


def is_same(typed: float | None, held: float | None) -> bool:
    """Whether a cell only gives back what was copied from it."""
    return typed == held if typed is None or held is None else abs(typed - held) < 1e-6
