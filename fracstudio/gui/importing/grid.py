"""The preview's tables: rows of cells, some of which open a list of choices at one click."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QMenu, QStyle, QStyledItemDelegate, QStyleOption, QStyleOptionViewItem, QTableView

from fracstudio.gui.table_view import Index
from fracstudio.gui.widgets import literal, popup_menu, tip
from fracstudio.plots import theme

Choice = tuple[str, Any]
"""A text and what picking it does: a command, or a list of further choices. An empty text is a separator."""
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class Cell(NamedTuple):
    text: str
    tone: str = "text"
    """The name of a colour of the theme."""
    choices: Callable[[], Sequence[Choice]] | None = None
    help: str = ""


class _Rows(QAbstractTableModel):
    def __init__(self, headings: Sequence[str]) -> None:
        super().__init__()
        self.headings, self.count = headings, 0
        self.row: Callable[[int], Sequence[Cell]] = lambda _: ()

    def cell(self, index: Index) -> Cell:
        return self.row(index.row())[index.column()]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.DisplayRole:
            return self.cell(index).text
        if role == _Role.ForegroundRole:
            return QColor(getattr(theme.current(), self.cell(index).tone))
        return tip(self.cell(index).help) if role == _Role.ToolTipRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        return self.headings[section] if (orientation, role) == (Qt.Orientation.Horizontal, _Role.DisplayRole) else None


class _Arrows(QStyledItemDelegate):
    """Marks the cells that have choices."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        rows = index.model()
        if isinstance(rows, _Rows) and rows.cell(index).choices:
            arrow = QStyleOption()
            arrow.initFrom(option.widget)
            arrow.rect = QRect(option.rect.right() - 20, option.rect.center().y() - 4, 10, 10)
            option.widget.style().drawPrimitive(QStyle.PrimitiveElement.PE_IndicatorArrowDown, arrow, painter)


class Grid(QTableView):
    def __init__(self, headings: Sequence[str], widths: Sequence[int]) -> None:
        """`widths` are in letters, for all but the last column."""
        super().__init__()
        self.rows = _Rows(headings)
        self.setModel(self.rows)
        self.setItemDelegate(_Arrows(self))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for column, letters in enumerate(widths):
            self.setColumnWidth(column, letters * self.fontMetrics().horizontalAdvance("n"))
        self.clicked.connect(self.offer)

    def show_rows(self, count: int, row: Callable[[int], Sequence[Cell]]) -> None:
        """A row is made when it is first seen."""
        position = self.verticalScrollBar().value()
        self.rows.beginResetModel()
        self.rows.count, self.rows.row = count, cache(row)
        self.rows.endResetModel()
        self.verticalScrollBar().setValue(position)

    def offer(self, index: QModelIndex) -> None:
        if index.isValid() and (choices := self.rows.cell(index).choices):
            menu = popup_menu(self)
            menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
            _fill(menu, choices())
            menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_F2):
            self.offer(self.currentIndex())
        else:
            super().keyPressEvent(event)


def _fill(menu: QMenu, choices: Sequence[Choice]) -> None:
    for text, outcome in choices:
        if not text:
            menu.addSeparator()
        elif callable(outcome):
            menu.addAction(literal(text)).triggered.connect(partial(lambda command, *_: command(), outcome))
        else:
            _fill(menu.addMenu(literal(text)), outcome)
