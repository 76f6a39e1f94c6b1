"""The rows of a LAS data section, wrapped or not."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats.parsers import rows
from fracstudio.formats.parsers.spaced import CLOCK, DATE
from fracstudio.formats.parsers.text import Block
from fracstudio.messages import tr, trn


def split_rows(block: Block, delimiter: str | None) -> Iterator[rows.Row]:
    return (row for row in rows.split(block, delimiter) if not row[1][0].startswith("#"))


def unwrapped(
    blocks: Iterable[Block], delimiter: str | None, width: int, left: list[Block], notes: list[str]
) -> Iterator[rows.Piece]:
    """`left` holds the blocks that are still to come."""
    noted = False
    for block in blocks:
        if quick := rows.plain_numbers(block, delimiter, width):
            yield quick
            continue
        if quick := rows.plain_cells(block, delimiter, width):
            yield rows.with_numbers(quick)
            continue
        records = list(split_rows(block, delimiter))
        for at, (line, cells) in enumerate(records):
            if len(cells) != width:
                mended = _mended(cells, width)
                if len(mended) != width:
                    raise rows.wrong_length(line, len(cells), width, not left and at == len(records) - 1)
                if "" in mended and len(cells) < width and not noted:
                    notes.append(tr("Values that run together are taken as missing (first on line {line}).", line=line))
                    noted = True
                records[at] = line, mended
        yield rows.with_numbers(rows.as_piece(records, width))


def _mended(cells: list[str], width: int) -> list[str]:
    """A row whose values overflowed their fixed width: parted at a minus sign, or else missing."""
    if len(cells) > width:
        cells = _with_whole_timestamps(cells)
    if not "".join(cells[width:]).strip() and len(cells) > width:
        return cells[:width]
    parted: list[str] = []
    for cell in cells:
        numbers = re.split(r"(?<=\d)(?=-\d)", cell) if re.fullmatch(r"-?\d*\.\d+(-\d*\.\d+)+", cell) else [cell]
        parted += [""] * cell.count(".") if re.fullmatch(r"-?\d+(\.\d{2,}){2,}", cell) else numbers
    stars = [at for at, cell in enumerate(parted) if not cell.strip("*") and cell]
    if len(stars) == 1 and len(parted) < width:
        parted[stars[0] : stars[0] + 1] = [""] * (width - len(parted) + 1)
    return parted


def _with_whole_timestamps(cells: list[str]) -> list[str]:
    """A date, its clock time and any AM or PM are one value, though spaces part them."""
    whole = cells[:1]
    for cell in cells[1:]:
        is_clock = CLOCK.fullmatch(cell) and DATE.fullmatch(whole[-1])
        if is_clock or (cell.upper() in ("AM", "PM") and ":" in whole[-1]):
            whole[-1] += " " + cell
        else:
            whole.append(cell)
    return whole


def wrapped(blocks: Iterable[Block], delimiter: str | None, width: int) -> Iterator[rows.Piece]:
    """Rows that run over several lines. Each must end where a line ends, and begin as the first one does."""
    start, opening, cells = 0, 0, list[str]()
    for block in blocks:
        records = []
        for line, fields in split_rows(block, delimiter):
            if not cells:
                if opening == 1 and len(fields) > 1:
                    raise InputError(
                        trn(
                            "Line {line} has {count:,} value where the next depth alone is expected.",
                            "Line {line} has {count:,} values where the next depth alone is expected.",
                            len(fields),
                            line=line,
                        )
                    )
                start, opening = line, opening or len(fields)
            cells += fields
            if len(cells) > width:
                raise InputError(
                    tr(
                        "The wrapped row from line {line} has {fewer} or {more} values where {expected} are expected.",
                        line=start,
                        fewer=len(cells) - len(fields),
                        more=len(cells),
                        expected=width,
                    )
                )
            if len(cells) == width:
                records.append((start, cells))
                cells = []
        joined = Block(0, "".join(" ".join(row) + "\n" for _, row in records) or "\n")
        quick = rows.plain_numbers(joined, None, width)
        yield (
            (np.array([line for line, _ in records]), quick[1])
            if quick
            else rows.with_numbers(rows.as_piece(records, width))
        )
    if cells:
        raise rows.wrong_length(start, len(cells), width, last=True)


def check_last_value(block: Block) -> None:
    """A file that stops inside its last number has fewer decimals there than the lines before agree on."""
    lines = block.lines()
    *before, last = [re.split(r"[\s,]+", line.strip()) for line in lines[-6:]]
    places = {len(cells[-1].partition(".")[2]) for cells in before if len(cells) == len(last)}
    found = len(last[-1].partition(".")[2])
    has_fewer = len(places) == 1 and found < min(places)
    # Numbers of different lengths that all end in one place are set flush right, and so would the last one be.
    ends = {len(line) for line in lines[-6:-1]}
    flush = len(ends) == 1 and len({len(cells[-1]) for cells in before}) > 1 and len(before[0]) == len(last)
    is_short = has_fewer or (flush and len(before) == 5 and len(lines[-1]) < min(ends))
    if len(before) >= 2 and is_short and re.fullmatch(r"-?[\d.]*", last[-1] or "?"):
        end = block.line + len(lines) - 1
        raise InputError(
            tr("Line {line} ends inside the value {value}: the file is cut short.", line=end, value=last[-1])
        )
