"""The overview's grid of wells against curve families."""

from __future__ import annotations

import textwrap
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPalette
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from fracstudio.analyses.field.overview import Cell, Overview
from fracstudio.analyses.matching import Measure
from fracstudio.formatting import length, number
from fracstudio.gui.field.well_rows import WellRows, head_rows_by_name
from fracstudio.gui.style import warning_icon
from fracstudio.gui.table_view import Index, TableView
from fracstudio.gui.widgets import tip
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import joined, tr
from fracstudio.model import units
from fracstudio.model.table import Table
from fracstudio.plots import theme
from fracstudio.plots.pens import font, tinted

CELL_WIDTH, ROW_HEIGHT, HEADING_LETTERS = 80, 34, 11
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag


class _Model(WellRows):
    def __init__(self) -> None:
        self.overview = Overview((), (), {})
        self.scales: dict[str, tuple[float, float]] = {}
        """By family, the values at a cell's left and right edge."""
        super().__init__(Table())

    def family_at(self, column: int) -> str:
        return self.overview.families[column - 1].key if 0 < column <= len(self.overview.families) else ""

    def cell(self, index: Index) -> Cell | None:
        return self.overview.cells.get((self.order[index.row()], self.family_at(index.column())))

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        row = self.order[index.row()]
        if role == _Role.ToolTipRole and (cell := self.cell(index)):
            return tip(_described(cell, self.overview.wells[row].depth_unit))
        return super().data(index, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical and role == _Role.DecorationRole and section < len(self.order):
            return warning_icon() if self.overview.doubts_of(self.order[section]) else None
        if orientation == Qt.Orientation.Horizontal and self.family_at(section):
            family = self.overview.families[section - 1]
            return {
                _Role.DisplayRole: "\n".join(
                    [*textwrap.wrap(family.title, HEADING_LETTERS, break_long_words=False), family.unit]
                ),
                _Role.FontRole: font(),
                _Role.TextAlignmentRole: _Align.AlignHCenter | _Align.AlignBottom,
            }.get(_Role(role))
        return super().headerData(section, orientation, role)


class _Painter(QStyledItemDelegate):
    """A curve's name and coverage, over a bar from its P10 to its P90 on a scale that the column shares."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, colors = index.model(), theme.current()
        assert isinstance(model, _Model)
        if not model.family_at(index.column()):
            if option.state & QStyle.StateFlag.State_Selected:
                option.palette.setColor(QPalette.ColorRole.Highlight, option.palette.base().color())
                option.palette.setColor(QPalette.ColorRole.HighlightedText, option.palette.text().color())
            super().paint(painter, option, index)
            return
        cell, box = model.cell(index), QRectF(option.rect).adjusted(6, 3, -6, -3)
        painter.fillRect(option.rect, option.palette.alternateBase() if index.row() % 2 else option.palette.base())
        if cell and cell.doubts:
            painter.fillRect(option.rect, tinted(colors.warning, 0.2))
        elif option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, tinted(colors.accent, 0.14))
        painter.setFont(font(bold=bool(cell and cell.doubts)))
        painter.setPen(QColor(colors.muted))
        if cell is None:
            painter.drawText(box, _Align.AlignCenter, "—")
            return
        share = f"{cell.share:.0%}"
        painter.drawText(box, _Align.AlignRight | _Align.AlignTop, share)
        painter.setPen(QColor(colors.warning if cell.doubts else colors.text))
        room = int(box.width()) - painter.fontMetrics().horizontalAdvance(share) - 2
        name = painter.fontMetrics().elidedText(cell.curve.name, Qt.TextElideMode.ElideRight, room)
        painter.drawText(box, _Align.AlignLeft | _Align.AlignTop, name)
        if units.usual_spelling(cell.curve.unit) != units.usual_spelling(cell.curve.kind.unit):
            painter.setFont(font(9))
            painter.drawText(box.adjusted(0, 0, 0, 3), _Align.AlignRight | _Align.AlignBottom, cell.curve.unit)
        if np.isfinite(cell.reading.levels).all():
            low, middle, high = np.interp(
                cell.reading.levels, model.scales[cell.curve.family], (box.left(), box.right())
            )
            y = box.top() + 16
            painter.fillRect(QRectF(box.left(), y + 2, box.width(), 1), QColor(colors.grid))
            painter.fillRect(
                QRectF(low, y, high - low, 5), tinted(colors.warning if cell.doubts else colors.accent, 0.6)
            )
            painter.fillRect(QRectF(middle - 1, y - 1, 2, 7), QColor(colors.text))


class CurveGrid(TableView):
    rows: _Model

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, model=_Model())
        self.setItemDelegate(_Painter(self))
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.horizontalHeader().setStretchLastSection(True)

    def show_overview(self, overview: Overview) -> None:
        self.rows.overview, self.rows.scales = overview, {}
        for family in overview.families:
            levels = np.array([cell.reading.levels for (_, key), cell in overview.cells.items() if key == family.key])
            if len(known := levels[np.isfinite(levels)]):
                self.rows.scales[family.key] = known.min(), max(known.max(), known.min() + 1e-9)
        self.show_table(overview.table())

    def show_table(self, table: Table) -> None:
        super().show_table(table)
        head_rows_by_name(self)
        for column in range(1, len(table.columns)):
            self.setColumnWidth(column, max(CELL_WIDTH, self._heading_width(column)))

    def _heading_width(self, column: int) -> int:
        lines = self.rows.headerData(column, Qt.Orientation.Horizontal).split("\n")
        return max(map(QFontMetrics(font()).horizontalAdvance, lines)) + 12


def _described(cell: Cell, depth_unit: str) -> str:
    curve, coverage = cell.curve, cell.curve.coverage
    top, base = (length(depth, depth_unit, 5) for depth in (coverage.top, coverage.base))
    lines = [
        tr("{curve}, from {top} to {base}", curve=curve.shown_heading, top=top, base=base),
        tr("Its file gave no unit, or a wrong one: this one fits the values.") if curve.unit_assumed else "",
    ]
    if np.isfinite(cell.reading.levels).all():
        low, middle, high = map(number, Measure.of_family(curve.family).from_scale(np.array(cell.reading.levels)))
        median = joined([middle, curve.kind.unit])
        lines.append(tr("Median {middle}; 80 % from {low} to {high}", low=low, middle=median, high=high))
    return joined([*lines, *cell.doubts], "\n")
