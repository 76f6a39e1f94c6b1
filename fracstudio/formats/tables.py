"""The one table reader: finds the header in rows of cells, from text or a workbook, and makes the sheet."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats import headings, limits
from fracstudio.formats.cells import as_text, is_missing, is_number, typed, unprotected
from fracstudio.formats.rows import Piece, gather
from fracstudio.formats.sheet import Sheet
from fracstudio.formats.well_header import Fact, well_facts
from fracstudio.model import units
from fracstudio.model.record import free_name
from fracstudio.model.table import Column, Table

Row = tuple[int, list[Any]]
HEAD_ROWS = 300
"""The header is looked for among this many rows."""

_TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average|合计|总计|平均值?):?", re.IGNORECASE)
_IDENTIFIERS = ("id", "no", "number", "layer", "layerno", "event", "eventid", "层号")
_NUMERIC_ROLES = ("depth", "x", "y", "z", "latitude", "longitude", "magnitude", "inclination", "azimuth")


@dataclass(frozen=True)
class Header:
    names: list[str]
    """One a column; "" for a column with no name."""
    units: list[str]
    facts: list[Fact]
    """What the rows above the table say."""
    first_line: int
    """Where the data start."""

    @property
    def width(self) -> int:
        return len(self.names)

    @property
    def text_columns(self) -> list[int]:
        return [at for at, name in enumerate(self.names) if _expected(name) == "text"]


def is_remark(cells: Sequence[object]) -> bool:
    first = cells[0]
    return isinstance(first, str) and first.lstrip().startswith(("#", "```", "//")) and not _is_error(first)


def _is_error(cell: str) -> bool:
    return is_missing(cell) and bool(cell.strip("# "))


def find_header(rows: Sequence[Row]) -> Header:
    """From a table's first rows: title rows, then names in up to three rows, which may include one of units."""
    if not rows:
        raise InputError("It has no rows of data.")
    limits.check(max(len(cells) for _, cells in rows), limits.COLUMNS, "columns")
    body = [cells for _, cells in rows if not is_remark(cells)] or [rows[-1][1]]
    body = body[len(body) // 2 :][-30:]
    width = Counter(len(cells) for cells in body).most_common(1)[0][0]
    numeric = [at for at in range(width) if _mostly_numbers([cells[at] for cells in body if at < len(cells)])]
    data = (_is_data(cells, numeric, width) for _, cells in [*rows, rows[-1]])
    first = next((at for at, both in enumerate(pairwise(data)) if all(both)), len(rows))
    candidates = [(_header_score(cells, width), at) for at, (_, cells) in enumerate(rows[:first])]
    if not numeric:
        candidates = [each for each in candidates if each[0][1]][:1]
    score, at = max(candidates, key=lambda pair: (pair[0], pair[1] if pair[0][1] else -pair[1]), default=((0, 0), 0))
    if not any(score):
        return Header([""] * width, [""] * width, _facts(rows[:first]), rows[first % len(rows)][0])
    end = at + 1
    while end < min(first, at + 3) and _continues_header(rows[end][1], numeric):
        end += 1
    if end == len(rows):
        raise InputError("It has column names, but no rows of data.")
    names, unit_row = _names_and_units([_texts(cells, width) for _, cells in rows[at:end]])
    return Header(names, unit_row, _facts(rows[:at]), rows[end][0])


def _mostly_numbers(cells: Sequence[object]) -> bool:
    given = [cell for cell in cells if not is_missing(cell) or is_number(cell)]
    return 2 * sum(map(_is_value, given)) > len(given)


def _is_value(cell: object) -> bool:
    return is_number(cell) and cell not in units.known()


def _is_data(cells: Sequence[object], numeric: Sequence[int], width: int) -> bool:
    if is_remark(cells) or 2 * len(cells) <= width:
        return False
    return _mostly_numbers([cells[at] for at in numeric if at < len(cells)])


def _texts(cells: Sequence[object], width: int) -> list[str]:
    texts = [unprotected(re.sub(r"\s*\n\s*", " ", as_text(cell))) for cell in cells]
    if texts[0] == "#" and len(texts) > width:
        return texts[1:]
    return [texts[0].lstrip("# ") or texts[0], *texts[1:]]


def _header_score(cells: Sequence[object], width: int) -> tuple[float, bool]:
    """How many of a row's cells are known column names, and whether it has about a word for each column."""
    words = [text for text in _texts(cells, width) if text and not is_number(text)]
    if 2 * len(words) <= sum(cell != "" for cell in cells) or len(words) < min(2, width):
        return 0, False
    known = sum(headings.is_known(word) and not units.usual_spelling(word) for word in words)
    fits = len(_texts(cells, width)) == width
    return known * min(len(words) / width, 1) * (1 if fits else 0.4), fits and len(
        words
    ) > 0.6 * width and not _is_unit_row(words)


def _continues_header(cells: Sequence[object], numeric: Sequence[int]) -> bool:
    """Whether a row under the names has words, and no numbers, where the data have numbers."""
    below = [cells[at] for at in numeric if at < len(cells)]
    worded = any(not is_missing(cell) or (len(str(cell)) > 2 and not str(cell).strip("-")) for cell in below)
    return not is_remark(cells) and (worded or _is_unit_row(cells)) and 2 * sum(map(_is_value, below)) <= len(below) / 2


def _is_unit_row(cells: Sequence[object]) -> bool:
    given = [text for cell in cells if (text := as_text(cell)) and not is_missing(text)]
    return bool(given) and 2 * sum(bool(units.usual_spelling(text)) for text in given) >= len(given)


def _names_and_units(rows: list[list[str]]) -> tuple[list[str], list[str]]:
    """One more row that has any known unit is a row of units; otherwise the parts of a name are joined."""
    width = len(rows[0])
    top, *lower = ([*row, *[""] * width][:width] for row in rows)
    lower = [row for row in lower if "".join(row).strip("-= ")]
    only_units = len(lower) == 1 and any(map(units.usual_spelling, lower[0]))
    only_units |= len(lower) == 1 and all(name or not unit for name, unit in zip(top, lower[0], strict=True))
    names, found = [], []
    for first, *rest in zip(top, *lower, strict=True):
        unit = next((cell for cell in rest if only_units or (len(cell) > 1 and units.usual_spelling(cell))), "")
        unit = unit or next((cell for cell in rest[:1] if units.usual_spelling(cell)), "")
        parts = [first] if headings.is_known(first) else [first, *(cell for cell in rest if cell != unit)]
        heading = " ".join(filter(None, parts))
        name, own = headings.split_unit(heading)
        name = heading if only_units and not units.usual_spelling(own) else name
        names.append(name)
        found.append(
            re.sub(r"^\((.*)\)$|^\[(.*)\]$", r"\1\2", unit)
            or (own if units.usual_spelling(own) or not only_units else "")
        )
    return names, found


def _facts(rows: Sequence[Row]) -> list[Fact]:
    """The rows above the table that read "name: value", in one cell or two."""
    facts = []
    for _, cells in rows:
        texts = [text for cell in cells if (text := as_text(cell).lstrip("# "))]
        pair = re.split("[:：=]", " ".join(texts), maxsplit=1)
        if len(pair := texts if len(texts) == 2 and len(pair) == 1 else pair) == 2:
            name, unit = headings.split_unit(pair[0].strip())
            facts.append(Fact(name, pair[1].strip(), unit))
    return facts


def needs_care(first_cells: np.ndarray) -> bool:
    """Whether any of the rows that start with these cells may be empty, or a total."""
    short = {cell.strip() for cell in first_cells.tolist() if len(cell) < 20 and not cell[:1].isdigit()}
    return any(not cell or _TOTAL.fullmatch(cell) for cell in short)


def without_totals(rows: Iterable[Row], notes: list[str]) -> Iterator[Row]:
    """The rows, but for one that sums up the others."""
    for line, cells in rows:
        first = cells[0] or next((cell for cell in cells if cell != ""), "")
        if isinstance(first, str) and len(first) < 14 and _TOTAL.fullmatch(first.strip()):
            notes.append(f"Left out line {line}, which sums up the others ({first.strip()}).")
        else:
            yield line, cells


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
        column, remarks = typed(column, lines, decimal, _expected(column.name))
        if column.name.casefold() in columns:
            name = free_name(column.name, columns)
            remarks.append(f"The name {column.name} is repeated: the later column is {name}.")
            column = replace(column, name=name)
        columns[column.name.casefold()] = column
        notes += remarks
    return Table(tuple(columns.values()))


def make_sheet(header: Header, pieces: Iterable[Piece], decimal: str, notes: list[str], name: str = "") -> Sheet:
    lines, cells = gather(pieces)
    raw = [
        Column(heading or f"column{number}", values, unit)
        for number, (heading, unit, values) in enumerate(zip(header.names, header.units, cells, strict=True), 1)
    ]
    table = typed_table(raw, lines, decimal, notes)
    columns = (c for c, heading in zip(table.columns, header.names, strict=True) if heading or c.present.any())
    well, aliases, frame = well_facts(header.facts)
    table = Table(tuple(columns))
    commas = decimal == "comma" or any("for thousands" in note for note in notes)
    return Sheet(
        commas=commas, table=table, lines=lines, name=name, well=well, aliases=aliases, frame=frame, notes=tuple(notes)
    )
