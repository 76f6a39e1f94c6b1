"""A table on paper: columns as wide as they need, headings repeated on each page."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from fracstudio.formatting import LARGEST_PLAIN
from fracstudio.messages import dotted, tr
from fracstudio.model.table import Column, Table
from fracstudio.plots.theme import LIGHT
from fracstudio.report.pages import CAPTION, SMALL, Block, Flow, Style, Text, rule

MOST_ROWS = 200
MOST_ROWS_IN_PARTS = 30
"""Of a longer table that is too wide for the page, only the first columns are printed."""
MOST_LETTERS = 1000
ON_ONE_PAGE = 16
"""A table of so many rows or fewer is not broken."""
CELL, HEAD = Style(10), Style(10, bold=True)
PAD = 4.0
MOST_SPARE = 50.0
"""Columns that are further apart than this are hard to read across."""
WRAPPED_WIDTH = 110.0
"""Text is never wrapped narrower than this."""
_WORDS = re.compile(r"[\u2e80-\u9fff]{1,3}|[^\s\u2e80-\u9fff]+")
"""Chinese has no spaces, and may be broken between any two characters."""


@dataclass(frozen=True)
class _Measured:
    """A column's text, with the width at which nothing wraps and the least that still reads well."""

    heading: str
    cells: list[str]
    right: bool
    wanted: float
    least: float


def add_table(flow: Flow, table: Table, whole: bool = False, brief: bool = False) -> None:
    """A table that is too wide goes on in further parts, which repeat the rows' names. Long details are cut.

    With `whole` nothing is cut. With `brief` there is only the first part, for a table that is whole elsewhere.
    """
    if not table.rows:
        return
    if table.title:
        flow.heading(table.title, CAPTION)
    whole = whole or table.gathered
    shown = table.rows if whole else min(table.rows, MOST_ROWS)
    columns = [column for column in table.columns if column.count or not table.gathered]
    names = 2 if len(columns) > 1 and columns[1].is_text and columns[0].is_text else 1  # such as a well and a zone
    measured = [_measure(column.as_shown(), shown) for column in columns]
    groups = list(_groups(measured, flow.width, names))
    # In a table that is too wide, words that are the same on every row are said once, beneath it.
    alike = [each for each in measured[names:] if len(groups) > 1 and not each.right and len(set(each.cells)) == 1]
    alike = alike if 1 < shown == table.rows else []
    groups = list(_groups([each for each in measured if each not in alike], flow.width, names))
    cut = len(groups) > 1 and shown > MOST_ROWS_IN_PARTS and not whole
    for group in groups[:1] if cut or brief else groups:
        _add_part(flow, group, named_once=whole and names == 2)
    if (
        said := [tr("{item}: {value}", item=each.heading, value=each.cells[0]) for each in alike if each.cells[0]]
    ) and not brief:
        flow.paragraph(dotted(said), SMALL)
    if shown < table.rows or cut:
        left_out = tr(
            "The first {shown} of {rows:,} rows and {fitted} of {columns} columns. The exported results hold them all.",
            shown=shown,
            rows=table.rows,
            fitted=len(groups[0]) if cut else len(table.columns),
            columns=len(table.columns),
        )
        flow.paragraph(left_out, SMALL)


def _add_part(flow: Flow, columns: Sequence[_Measured], named_once: bool) -> None:
    """Every page has the title and the headings. If `named_once`, a run of equal names has one on each page."""
    widths, count = _widths(columns, flow.width), len(columns[0].cells)
    head = replace(_row([column.heading for column in columns], columns, widths, HEAD), gap=6)
    rows = [[column.cells[row] for column in columns] for row in range(count)]
    blocks = [_row(cells, columns, widths, CELL) for cells in rows]
    flow.keep_together(
        head.gap + head.height + sum(each.height for each in blocks[: count if count <= ON_ONE_PAGE else 3])
    )
    for row, (cells, block) in enumerate(zip(rows, blocks, strict=True)):
        # The last row does not stand alone on a page.
        needed = block.height + (blocks[-1].height if row == count - 2 else 0)
        if row and needed > flow.room:
            flow.new_page()
            flow.paragraph(tr("{title} (continued)", title=flow.topic), CAPTION, with_next=True)
            flow.add(head, with_next=True)
        elif not row:
            flow.add(head, with_next=True)
        elif named_once and cells[0] == rows[row - 1][0]:
            flow.add(_row(["", *cells[1:]], columns, widths, CELL))
            continue
        flow.add(block)


def _cells(column: Column, rows: int) -> list[str]:
    """Numbers get one count of decimals, so that they line up: enough for three digits of a usual one."""
    values, present = column.values[:rows], column.present[:rows]
    sizes = np.abs(values[present & (values != 0)]) if values.dtype.kind == "f" else np.empty(0)
    if len(sizes) and sizes.max() >= LARGEST_PLAIN:
        return [f"{value:.2e}" if there else "" for value, there in zip(values, present, strict=True)]
    if not len(sizes) or sizes.max() < 1e-4 or column.figures:
        return [column.cell(row)[:MOST_LETTERS] for row in range(rows)]
    is_length = column.unit in ("m", "ft")
    usual = np.quantile(sizes, 0.75)
    decimals = max(2 - int(np.floor(np.log10(usual))), 2 if is_length else int(usual < 1e4))
    decimals = next((fewer for fewer in range(decimals) if np.allclose(sizes.round(fewer), sizes, 1e-9, 0)), decimals)

    def cell(value: float) -> str:
        """A value far below the usual ones gets up to two more decimals, so that 2.65 beside 189 is not 2.6."""
        most = 3 if abs(value) < (0.01 if is_length else 0.1) else 2 if abs(value) < 10 else 0
        wanted = len(f"{value:.{most}f}".partition(".")[2].rstrip("0"))
        return f"{value:z.{max(decimals, wanted)}f}"

    return [cell(value) if there else "" for value, there in zip(values, present, strict=True)]


def _measure(column: Column, rows: int) -> _Measured:
    cells = _cells(column, rows)
    heading = column.title or (column.name.replace("_", " ") if column.name.islower() else column.name)
    plain, bold = QFontMetricsF(CELL.font()), QFontMetricsF(HEAD.font())
    widest = max(map(plain.horizontalAdvance, cells))
    word = max(map(bold.horizontalAdvance, [*_WORDS.findall(heading), column.unit_title]), default=0)
    margin = 2 * PAD + 3
    wanted, least = max(widest, word, bold.horizontalAdvance(heading)), min(max(widest, word), WRAPPED_WIDTH)
    return _Measured(
        f"{heading}\n{column.unit_title}".strip(), cells, not column.is_text, wanted + margin, least + margin
    )


def _groups(columns: Sequence[_Measured], width: float, names: int) -> Iterator[list[_Measured]]:
    group = list(columns[:names])
    for column in columns[names:]:
        if sum(each.least for each in (*group, column)) > width:
            yield group
            group = list(columns[:names])
        group.append(column)
    yield group


def _widths(columns: Sequence[_Measured], width: float) -> np.ndarray:
    """They fill the page, unless they are few. Where there is too little room, the widest give way first."""
    least, wanted = np.array([(column.least, column.wanted) for column in columns]).T
    if (spare := width - wanted.sum()) >= 0:
        return wanted + min(spare / len(columns), MOST_SPARE)
    needs = wanted - least
    caps = np.linspace(0, needs.max(), 200)
    cap = np.interp(width - least.sum(), np.minimum(needs, caps[:, None]).sum(1), caps)
    return least + np.minimum(needs, cap)


def _row(cells: Sequence[str], columns: Sequence[_Measured], widths: np.ndarray, style: Style) -> Block:
    # Words that follow a number stand off from it, where there is room.
    follows = [False, *(before.right and not column.right for before, column in pairwise(columns))]
    indents = np.clip(widths - [column.wanted for column in columns], 0, 4 * PAD) * follows
    texts = [
        Text(cell, style, width - 2 * PAD - indent, column.right)
        for cell, column, width, indent in zip(cells, columns, widths, indents, strict=True)
    ]

    def draw(painter: QPainter, rect: QRectF) -> None:
        rect = QRectF(rect.left(), rect.top(), widths.sum(), rect.height())
        if style is HEAD:
            painter.fillRect(rect, QColor(LIGHT.panel))
        for text, left in zip(texts, np.cumsum(widths) - widths + indents, strict=True):
            text.draw(painter, rect.translated(left + PAD, 2))
        rule(painter, rect, rect.bottom(), LIGHT.muted if style is HEAD else LIGHT.grid)

    return Block(max(text.height for text in texts) + 4, draw)
