"""A `Table` on screen: it sorts, copies and exports."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QDialog, QFrame, QTableView, QVBoxLayout

from fracstudio.gui import dialogs
from fracstudio.gui.widgets import keyed_action, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.gui.writing import start_writing
from fracstudio.messages import tr
from fracstudio.model.table import Table

Index = QModelIndex | QPersistentModelIndex
WIDEST_EMS = 50
HEADING_MARGINS = 26
"""Pixels, which leave room for the arrow of the sorted column."""
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class TableModel(QAbstractTableModel):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self.show_table(table)

    def show_table(self, table: Table) -> None:
        self.beginResetModel()
        self.table, self.order = table, np.arange(table.rows)
        """`order` is the table's row for each row on screen."""
        self.shown = replace(table, columns=tuple(column.as_shown() for column in table.columns))
        """With its lengths in the unit that the user prefers."""
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.table.rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.DisplayRole:
            return self.shown.columns[index.column()].cell(self.order[index.row()])
        if role == _Role.TextAlignmentRole:
            return self._alignment(index.column())
        if role == _Role.ToolTipRole and self.table.columns[index.column()].is_text:
            return tip(self.data(index))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.table.columns):
            return None
        if role == _Role.DisplayRole:
            return self.shown.columns[section].shown_heading
        if role == _Role.ToolTipRole:
            return tip(self.table.columns[section].description)
        return self._alignment(section) if role == _Role.TextAlignmentRole else None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self.order = np.arange(self.table.rows)
        if 0 <= column < len(self.table.columns):
            by = self.table.columns[column]
            rows = np.argsort(by.values, stable=True)[:: -1 if order == Qt.SortOrder.DescendingOrder else 1]
            self.order = rows[np.argsort(~by.present[rows], stable=True)]  # Blank cells come last, either way.
        self.endResetModel()

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignLeft if self.table.columns[column].is_text else Qt.AlignmentFlag.AlignRight
        return side | Qt.AlignmentFlag.AlignVCenter


class TableView(QTableView):
    """Actions added with `addAction` join Copy and Export in its context menu."""

    def __init__(self, bench: Workbench, table: Table | None = None, model: TableModel | None = None) -> None:
        super().__init__()
        self._bench = bench
        self.rows = model or TableModel(Table())
        self.setModel(self.rows)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setResizeContentsPrecision(20)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(keyed_action(self, tr("Copy"), QKeySequence.StandardKey.Copy, self.copy))
        self.addAction(tr("Export table…"), self.export)
        self.show_table(table or Table())
        bench.units_changed.connect(self._show_again)

    def show_table(self, table: Table) -> None:
        self.rows.show_table(table)
        header = self.horizontalHeader()
        self.rows.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        # Qt would make room for bold headings, each with an arrow, and fewer columns would be in sight.
        metrics = self.fontMetrics()
        for column in range(header.count()):
            heading = metrics.size(0, self.rows.headerData(column, Qt.Orientation.Horizontal) or "").width()
            width = max(self.sizeHintForColumn(column) + 8, heading + HEADING_MARGINS)
            header.resizeSection(column, min(width, WIDEST_EMS * metrics.height()))

    def _show_again(self) -> None:
        self.show_table(self.rows.table)

    def selected_rows(self) -> np.ndarray:
        """The selected rows, as rows of the table."""
        return self.rows.order[sorted(index.row() for index in self.selectionModel().selectedRows())]

    def select_row(self, row: int) -> None:
        """A row of the table, wherever sorting has put it."""
        self.selectRow(self.rows.order.tolist().index(row))

    def copy(self) -> None:
        """The selected rows, or all, in the units that are shown, as text that a spreadsheet takes."""
        from fracstudio.formats.export.tables import clipboard_text

        rows = self.selected_rows()
        QGuiApplication.clipboard().setText(
            clipboard_text(self.rows.shown.take(rows if len(rows) else self.rows.order))
        )

    def export(self) -> None:
        from fracstudio.formats.export.tables import write_table

        table = self.rows.table.take(self.rows.order)
        name = table.title or tr("Table")
        if path := dialogs.ask_save_path(self._bench, tr("Export table"), name, "CSV (*.csv);;Excel (*.xlsx)"):
            start_writing(self._bench, path, partial(write_table, table, path))


def show_in_dialog(bench: Workbench, table: Table) -> None:
    dialog = QDialog(bench)
    dialog.setWindowTitle(table.title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    QVBoxLayout(dialog).addWidget(view := TableView(bench))
    view.horizontalHeader().setResizeContentsPrecision(-1)
    view.show_table(table)
    dialog.resize(min(view.horizontalHeader().length() + 50, bench.width()), 560)
    dialog.show()
