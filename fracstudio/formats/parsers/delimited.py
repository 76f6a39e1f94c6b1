"""Tables in text: CSV, and fields set apart by tabs, semicolons, bars or spaces."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from fracstudio.errors import InputError
from fracstudio.formats import headings
from fracstudio.formats.cells import find_decimal, is_number, unprotected
from fracstudio.formats.options import ReadOptions
from fracstudio.formats.parsers import rows, tables
from fracstudio.formats.parsers.alignment import at_fixed_widths, parting_of, with_tabs
from fracstudio.formats.parsers.relocations import recognised
from fracstudio.formats.parsers.spaced import listed_header, spaced_names
from fracstudio.formats.parsers.table_body import Body
from fracstudio.formats.parsers.table_header import HEAD_ROWS, Header, check_title_rows, find_header, is_remark
from fracstudio.formats.parsers.text import Block
from fracstudio.formats.sheet import Sheet
from fracstudio.messages import tr
from fracstudio.model.table import Column, Table
from fracstudio.progress import Progress

_HEAD_CHARACTERS = 1 << 20
"""Where lines are long, the header is looked for in no more text than this."""


def read_delimited(blocks: list[Block], options: ReadOptions, progress: Progress) -> list[Sheet]:
    lines = (line for block in blocks for line in block.lines() if line.strip(" \t,;|"))
    check_title_rows(map(_rough_cells, lines))
    while len(blocks) > 1 and blocks[1].line <= 2 * HEAD_ROWS and len(blocks[0].text) < _HEAD_CHARACTERS:
        blocks[:2] = [Block(1, blocks[0].text + blocks[1].text)]
    start = _start(blocks)
    listed = listed_header(start.lines())
    delimiter = None if listed else _find_delimiter(start)
    quoted = re.search(r'(?<!\S)"', start.text)  # a mark for seconds or inches opens no field
    parting = parting_of(_last_lines(start)) if delimiter == "\t" and not quoted else ""
    if parting == "gaps":
        blocks[:] = [Block(block.line, with_tabs(block.text)) for block in blocks]
    if listed or (delimiter and parting != "spaces"):
        return [_read(blocks, delimiter, listed, options, progress)]
    try:
        return [_read(blocks.copy(), None, None, options, progress)]
    except rows.WrongLength:
        head = spaced_names(_head(start, None), start.lines())
        header = find_header(head)
        above = [line for line, _ in head if line < header.first_line]
        lined_up = at_fixed_widths(blocks, above[-len(header.rows)]) if header.rows else None
        if lined_up is None:
            raise
    return [_read(lined_up, "\t", None, options, progress)]


def _start(blocks: list[Block]) -> Block:
    return Block(1, "".join(line + "\n" for line in blocks[0].lines()[: 2 * HEAD_ROWS]))


def _head(start: Block, delimiter: str | None) -> list[rows.Row]:
    return list(islice(rows.split(start, delimiter, whole=False), HEAD_ROWS))


def _last_lines(start: Block) -> list[str]:
    return [line for line in start.lines() if line.strip() and not is_remark([line])][-60:]


def _depth_cells(head: list[rows.Row], header: Header) -> Iterator[list[str]]:
    """The first cells of each column of depths or coordinates. A catalog's may be kilometres, with three decimals."""
    keys = [headings.key(name) for name in header.names]
    if not any(key in headings.NAMES["latitude"] for key in keys):
        for at, (key, unit) in enumerate(zip(keys, header.units, strict=True)):
            if unit != "km" and any(key in headings.NAMES[role] for role in ("depth", "top", "base", "x", "y", "z")):
                yield [cells[at] for line, cells in head if line >= header.first_line and at < len(cells)]


def _read(
    blocks: list[Block], delimiter: str | None, listed: Header | None, options: ReadOptions, progress: Progress
) -> Sheet:
    start = _start(blocks)
    head = _head(start, delimiter)
    header = listed or find_header(head if delimiter else spaced_names(head, start.lines()))
    sample = (cell for line, cells in head if line >= header.first_line for cell in cells)
    marked = islice((cell for cell in sample if "," in cell or "." in cell), 600)
    decimal = options.decimal or find_decimal(marked, delimiter == ";", _depth_cells(head, header))
    blocks[0] = Block(header.first_line, blocks[0].text.split("\n", header.first_line - 1)[-1] or "\n")
    body = Body(header)

    def pieces() -> Iterator[rows.Piece]:
        text = header.text_columns
        for block in _whole_records(rows.drain(blocks, progress.report)):
            if not text and decimal == "point" and (piece := rows.plain_numbers(block, delimiter, header.width)):
                yield piece
                continue
            piece = rows.plain_cells(block, delimiter, header.width) if blocks else None
            if not piece or body.needs_care(piece[1][0]):
                records = _records(rows.split(block, delimiter), body, last=not blocks)
                piece = rows.as_piece(list(records), header.width)
            yield rows.with_numbers(piece, decimal, text)

    sheet = tables.make_sheet(body, pieces(), decimal)
    sheet = replace(sheet, table=Table(tuple(map(_unprotected, sheet.table.columns))))
    sheet = recognised(sheet, named=any(header.names))
    return sheet if any(header.names) else _as_tops(sheet)


def _as_tops(sheet: Sheet) -> Sheet:
    """With no header, words beside depths that grow are a list of tops. A third column in front names the wells."""
    if len(sheet.table.columns) not in (2, 3):
        return sheet
    *texts, depth = sheet.table.columns
    if depth.is_text or len(depth.values) < 2 or not all(c.is_text for c in texts):
        return sheet
    same_well = texts[0].values[1:] == texts[0].values[:-1] if len(texts) == 2 else np.full(len(depth.values) - 1, True)
    names = texts[-1].values
    deeper = (np.diff(depth.values) >= 0) & (names[1:] != names[:-1])
    are_words = all(re.search(r"[^\W\d_]{3}|[^\0-\x7f]", name) for name in set(names))
    once_in_a_well = len(set(zip(texts[0].values, names, strict=True))) == len(names)
    if not (are_words and once_in_a_well and same_well.any() and deeper[same_well].all()):
        return sheet
    roles = dict(zip(("depth", "label", "well"), reversed(sheet.table.names), strict=False))
    said = tr("It has no row of column names: taken as the names of tops, and their depths.")
    return replace(sheet, roles=roles, kind="tops", notes=(*sheet.notes, said))


def _rough_cells(line: str) -> list[str]:
    """A line's first cells, before it is known what sets them apart."""
    cells = re.split(r"[,;|\t]", line, maxsplit=20)
    return cells if len(cells) > 1 else line.split(maxsplit=20)


def _find_delimiter(start: Block) -> str | None:
    """The mark that cuts the most lines into the same number of fields; None for spaces."""
    lines = _last_lines(start)
    counts = dict.fromkeys("\t;|,", 0)
    for mark in counts:
        with suppress(InputError):
            widths = Counter(len(cells) for _, cells in rows.split(start, mark, whole=False) if len(cells) > 1)
            counts[mark] = max(widths.values(), default=0)
    best = max(counts, key=lambda mark: counts[mark])
    words = lines[-1].split() if lines else []
    # Between spaces, a comma that stands only inside numbers is a decimal mark.
    numbers = [word for word in words if is_number(word) and word[-1] != ","]
    spaced = best == "," and len(numbers) > 1 and all(word in numbers for word in words if "," in word)
    return None if spaced or 3 * sum(best in line for line in lines) <= len(lines) else best


def _whole_records(blocks: Iterable[Block]) -> Iterator[Block]:
    """Joins two blocks where a quoted field with a line break runs from one into the other."""
    held = None
    for block in blocks:
        if held:
            yield Block(held.line, held.text + block.text)
            held = None
        elif '"' in block.text and block.text.count('"') % 2:
            held = block
        else:
            yield block
    if held:
        yield held


def _records(found: Iterable[rows.Row], body: Body, last: bool) -> Iterator[rows.Row]:
    """The rows of data, each of the header's width. Remarks are left out."""
    header, width = body.header, body.header.width
    named = max((at for at, name in enumerate(header.names, 1) if name), default=width)
    records = list(body.data(found, last))
    for line, cells in records:
        if "#" in cells[0] and is_remark(cells) and (len(cells) != width or not any(map(is_number, cells))):
            continue
        if len(cells) != width:
            if len(cells) < named or "".join(cells[width:]).strip():
                raise rows.wrong_length(line, len(cells), width, last and line == records[-1][0])
            cells = [*cells, *[""] * width][:width]
        yield line, cells


def _unprotected(column: Column) -> Column:
    if not column.is_text or not any(text[:1] == "'" for text in column.values):
        return column
    return replace(column, values=np.array([unprotected(text) for text in column.values], object))
