"""A table that the user types and pastes into. Each change is one edit of the project."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFont, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QTableView, QWidget

from fracstudio.analyses.field.sheets import Incomplete, Sheet, Typed, WellSheet
from fracstudio.errors import InputError
from fracstudio.gui.field.well_rows import WellRows, head_rows_by_name
from fracstudio.gui.table_view import Index, TableView
from fracstudio.gui.widgets import keyed_action
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.table import Table

LEAST_WIDTH = 76
_Role = Qt.ItemDataRole


class _Model(WellRows):
    def __init__(self, enter: Callable[[list[Typed]], None]) -> None:
        self.sheet: Sheet | None = None
        self.waiting: dict[tuple[int, str], Typed] = {}
        """What was typed and is not yet in the project, since its row is not complete."""
        self._enter = enter
        super().__init__(Table())

    def place(self, index: Index) -> tuple[int, str]:
        return int(self.order[index.row()]), self.table.columns[index.column()].name

    def flags(self, index: Index) -> Qt.ItemFlag:
        editable = index.isValid() and self.sheet and self.sheet.is_editable(self.place(index)[1])
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if editable else Qt.ItemFlag.NoItemFlags)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        place, column = self.place(index), self.table.columns[index.column()]
        if role == _Role.FontRole and place in self.waiting:
            return QFont([], italic=True)
        if role == _Role.ForegroundRole and not (column.is_text or self.flags(index) & Qt.ItemFlag.ItemIsEditable):
            return QGuiApplication.palette().placeholderText()
        if role not in (_Role.DisplayRole, _Role.EditRole):
            return super().data(index, role)
        if place in self.waiting:
            return self.waiting[place].text
        if column.is_text:
            return column.cell(place[0])
        value = column.values[place[0]]
        if role == _Role.EditRole:
            return np.format_float_positional(value, 7, trim="-") if np.isfinite(value) else ""
        return format(value, "z.6f" if place[1] in ("latitude", "longitude") else "z.2f") if np.isfinite(value) else ""

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if value != self.data(index, _Role.EditRole):
            self._enter([Typed(*self.place(index), str(value))])
        return True


class SheetView(TableView):
    said = Signal(str)
    """Why what was entered is not in the project; "" once it is."""
    rows: _Model

    def __init__(self, bench: Workbench, edit_title: str, sorts: bool = True) -> None:
        super().__init__(bench, model=_Model(self._enter_later))
        self._edit_title = edit_title
        self.setSortingEnabled(sorts)
        self.setShowGrid(True)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        for text, key, command in (
            (tr("Paste"), QKeySequence.StandardKey.Paste, self.paste),
            (tr("Clear"), QKeySequence.StandardKey.Delete, self.clear_cells),
        ):
            self.insertAction(self.actions()[-1], keyed_action(self, text, key, command))

    def show_sheet(self, sheet: Sheet) -> None:
        """The cursor and the view stay where they are."""
        at, bars = self.currentIndex(), (self.horizontalScrollBar(), self.verticalScrollBar())
        row, column, scrolled = at.row(), at.column(), [bar.value() for bar in bars]
        self.rows.sheet, self.rows.waiting = sheet, {}
        self.show_table(sheet.table)
        for place in range(len(sheet.table.columns)):
            self.setColumnWidth(place, max(self.columnWidth(place), LEAST_WIDTH))
        if isinstance(sheet, WellSheet):
            head_rows_by_name(self)
        self.setCurrentIndex(self.rows.index(row, column))
        for bar, value in zip(bars, scrolled, strict=True):
            bar.setValue(value)
        self.said.emit("")

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes on to the cell below, as in a spreadsheet, unless the row is a station that may need more."""
        super().closeEditor(editor, hint)
        below = self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)
        if hint == hint.SubmitModelCache and below.isValid() and isinstance(self.rows.sheet, WellSheet):
            self.setCurrentIndex(below)

    def _enter_later(self, cells: Sequence[Typed]) -> None:
        """An edit shows the table anew, which must wait until Qt has closed the cell's editor.

        By then the click that closed it may have brought another well's survey, so the cells keep their own sheet.
        """
        QTimer.singleShot(0, self, partial(self.enter, cells, self.rows.sheet))

    def enter(self, cells: Sequence[Typed], sheet: Sheet | None) -> None:
        if sheet is None:
            return
        is_shown = sheet is self.rows.sheet
        typed = (self.rows.waiting if is_shown else {}) | {(cell.row, cell.column): cell for cell in cells}
        try:
            project = sheet.edited(self._bench.project, list(typed.values()))
        except InputError as error:
            in_table = is_shown and all(0 <= cell.row < sheet.table.rows for cell in cells)
            if isinstance(error, Incomplete) and in_table:
                self.rows.waiting = typed
            self.said.emit(error.message)
        else:
            self.rows.waiting = {}
            self.said.emit("")
            self._bench.document.edit(self._edit_title, project)
        self.viewport().update()

    def paste(self) -> None:
        first = 0, int(self.isColumnHidden(0))
        row, column = min(((each.row(), each.column()) for each in self.selectedIndexes()), default=first)
        try:
            if sheet := self.rows.sheet:
                self.enter(
                    sheet.pasted(QGuiApplication.clipboard().text(), row, column, self.rows.order.tolist()), sheet
                )
        except InputError as error:
            self.said.emit(error.message)

    def clear_cells(self) -> None:
        editable = (each for each in self.selectedIndexes() if each.flags() & Qt.ItemFlag.ItemIsEditable)
        self.enter([Typed(*self.rows.place(index), "") for index in editable], self.rows.sheet)

    def copy(self) -> None:
        """The selected cells, as a spreadsheet copies them; with none or all selected, the table with its headings."""
        selected = self.selectedIndexes()
        if len(selected) in (0, self.rows.rowCount() * (self.rows.columnCount() - self.isColumnHidden(0))):
            super().copy()
            return
        rows, columns = sorted({each.row() for each in selected}), sorted({each.column() for each in selected})
        lines = ("\t".join(self.rows.index(row, column).data(_Role.EditRole) for column in columns) for row in rows)
        QGuiApplication.clipboard().setText("\n".join(lines))
