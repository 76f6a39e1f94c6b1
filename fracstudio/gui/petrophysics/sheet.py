"""A table of settings to type in. Beside each value stands where it came from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFont, QIcon, QKeySequence, QPainter
from PySide6.QtWidgets import QComboBox, QDialog, QHBoxLayout, QStyle, QStyledItemDelegate, QVBoxLayout, QWidget

from fracstudio.analyses.settings import Spec
from fracstudio.errors import InputError
from fracstudio.formatting import length, number, unit_title
from fracstudio.gui.number_field import NumberField
from fracstudio.gui.petrophysics.edits import evaluate_field
from fracstudio.gui.table_view import Index, TableModel, TableView
from fracstudio.gui.widgets import button, keyed_action, label, show_text, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import joined, shown, tr
from fracstudio.model.table import Column, Table
from fracstudio.plots import theme
from fracstudio.plots.pens import tinted

DIGITS = 4
MARGIN = 6
_Role = Qt.ItemDataRole


@dataclass(frozen=True)
class Cell:
    spec: Spec
    value: Any
    source: str = ""
    is_own: bool = False
    """Whether the value was typed in this very cell."""
    is_editable: bool = True

    @property
    def text(self) -> str:
        if self.value is None:
            return self.spec.blank if self.is_editable else ""
        if self.spec.type is bool:
            return tr("yes") if self.value else tr("no")
        if isinstance(self.value, str):
            return self.spec.title(self.value)
        return length(self.value, self.spec.unit, 6) if self.spec.is_depth else number(self.value, DIGITS)


@dataclass(frozen=True)
class Row:
    key: Any
    heading: str
    cells: Sequence[Cell]
    names: tuple[tuple[str, str], ...]
    """What stands for the heading in an export: each is a column's title and its text."""
    leads: bool = False
    """Whether it is the first of a group of rows."""
    icon: QIcon | None = None


def editor_for(spec: Spec, with_unit: bool = False) -> NumberField | QComboBox:
    """Its empty value, None, stands for a choice that is forgotten."""
    editor: NumberField | QComboBox
    if spec.type is bool or spec.choices:
        editor = QComboBox()
        editor.addItem(tr("(not chosen)"), None)
        for value in spec.choices or (True, False):
            editor.addItem(Cell(spec, value).text, value)
    else:
        unit = spec.unit if with_unit or spec.is_depth else ""
        editor = NumberField(unit=unit, low=spec.low, high=spec.high, blank=spec.blank)
    editor.setToolTip(tip(spec.help))
    return editor


class _Cells(TableModel):
    """Its `table`, which is copied and exported, has a column of sources after each column of values."""

    rows: Sequence[Row] = ()

    def show_rows(self, rows: Sequence[Row]) -> None:
        """While the rows and columns are the same ones, so are the selection and any open editor."""
        is_same = _outline(rows) == _outline(self.rows)
        if not is_same:
            self.beginResetModel()
        self.rows, self.order = rows, np.arange(len(rows))
        self.table = self.shown = _as_table(rows)
        if is_same:
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))
        else:
            self.endResetModel()

    def cell(self, index: Index) -> Cell:
        return self.rows[index.row()].cells[index.column()]

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.rows[0].cells) if self.rows and not (parent and parent.isValid()) else 0

    def flags(self, index: Index) -> Qt.ItemFlag:
        plain = super().flags(index)
        return plain | Qt.ItemFlag.ItemIsEditable if index.isValid() and self.cell(index).is_editable else plain

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        cell = self.cell(index)
        if role == _Role.AccessibleTextRole:
            return shown(joined([cell.text, cell.source]))
        if role == _Role.BackgroundRole and cell.is_own:
            return tinted(theme.current().accent, 0.16)
        return tip(cell.spec.help) if role == _Role.ToolTipRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            row = self.rows[section]
            font = QFont()
            font.setBold(row.leads)
            return {_Role.DisplayRole: shown(row.heading), _Role.DecorationRole: row.icon, _Role.FontRole: font}.get(
                _Role(role)
            )
        spec = self.rows[0].cells[section].spec
        has_unit = spec.unit and not spec.is_depth
        heading = joined([spec.label, unit_title(spec.unit)], "\n") if has_unit else spec.label
        left = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
        return {
            _Role.DisplayRole: shown(heading),
            _Role.ToolTipRole: tip(spec.help),
            _Role.TextAlignmentRole: left,
        }.get(_Role(role))

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """The rows have an order of their own."""


def _outline(rows: Sequence[Row]) -> object:
    return [(row.key, row.heading) for row in rows], [cell.spec for cell in rows[0].cells] if rows else []


def _as_table(rows: Sequence[Row]) -> Table:
    if not rows:
        return Table()
    columns = [
        Column.titled(title, [row.names[place][1] for row in rows]) for place, (title, _) in enumerate(rows[0].names)
    ]
    for cells in zip(*(row.cells for row in rows), strict=True):
        spec = cells[0].spec
        is_number = spec.type is float and not spec.is_depth
        values = [cell.value if is_number else cell.text for cell in cells]
        columns.append(Column.titled(spec.label, values, spec.unit if is_number else ""))
        columns.append(Column.titled(tr("Source of {name}", name=spec.label), [cell.source for cell in cells]))
    return Table(tuple(columns))


class _Delegate(QStyledItemDelegate):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self._sheet = sheet

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        super().paint(painter, option, index)
        cell, colors = self._sheet.cells.cell(index), theme.current()
        is_selected = option.state & QStyle.StateFlag.State_Selected
        box, middle = option.rect.adjusted(MARGIN, 0, -MARGIN, 0), Qt.AlignmentFlag.AlignVCenter
        painter.setPen(colors.background if is_selected else colors.muted if cell.value is None else colors.text)
        painter.drawText(box, middle, shown(cell.text))
        box.setLeft(box.left() + option.fontMetrics.horizontalAdvance(shown(cell.text)) + MARGIN)
        painter.fillRect(option.rect.right(), option.rect.top(), 1, option.rect.height(), colors.grid)
        painter.setPen(colors.background if is_selected else colors.muted)
        source = option.fontMetrics.elidedText(shown(cell.source), Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, middle, source)
        if self._sheet.cells.rows[index.row()].leads:
            painter.fillRect(option.rect.left(), option.rect.top(), option.rect.width(), 1, colors.grid)

    def sizeHint(self, option: Any, index: Index) -> QSize:
        words = index.data(_Role.AccessibleTextRole)
        return QSize(option.fontMetrics.horizontalAdvance(words) + 3 * MARGIN, option.fontMetrics.height())

    def createEditor(self, parent: QWidget, _option: Any, index: Index) -> QWidget:
        cell = self._sheet.cells.cell(index)
        editor = editor_for(cell.spec)
        editor.setParent(parent)
        store = partial(self._sheet.edited.emit, [(self._sheet.cells.rows[index.row()].key, cell.spec.name)])
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(editor.findData(cell.value) if cell.is_own else 0)
            editor.activated.connect(lambda: self._chosen(editor, store))
        else:
            editor.set_value(cell.value if cell.is_own else None)
            editor.setPlaceholderText(cell.spec.blank if cell.is_own else cell.text)
            editor.selectAll()
            editor.edited.connect(store)
            editor.refused.connect(self._sheet.refused)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """An editor keeps what is being typed in it, whatever else changes."""

    def setModelData(self, editor: QWidget, _model: Any, _index: Index) -> None:
        if isinstance(editor, NumberField):
            editor.commit()

    def _chosen(self, box: QComboBox, store: Callable[[object], object]) -> None:
        self.closeEditor.emit(box)
        store(box.currentData())


class Sheet(TableView):
    edited = Signal(list, object)
    """Some cells, each as its row's key and its setting's name, and their new value; None forgets theirs."""
    refused = Signal(str)

    def __init__(self, bench: Workbench) -> None:
        self.cells = _Cells(Table())
        super().__init__(bench, model=self.cells)
        self.setItemDelegate(_Delegate(self))
        self.setSortingEnabled(False)
        self.setAlternatingRowColors(False)
        self.setSelectionBehavior(self.SelectionBehavior.SelectItems)
        self.setEditTriggers(self.editTriggers() | self.EditTrigger.SelectedClicked)
        self.verticalHeader().show()
        self.verticalHeader().setHighlightSections(False)
        self.addAction(keyed_action(self, tr("Forget the typed values"), QKeySequence.StandardKey.Delete, self._forget))

    def show_table(self, table: Table) -> None:
        """Its table follows from its rows."""

    def show_rows(self, rows: Sequence[Row]) -> None:
        self.cells.show_rows(rows)
        self.resizeColumnsToContents()

    def _forget(self) -> None:
        own = [index for index in self.selectedIndexes() if self.cells.cell(index).is_own]
        if own:
            self.edited.emit([(self.cells.rows[each.row()].key, self.cells.cell(each).spec.name) for each in own], None)


class SheetDialog(QDialog):
    """Each change is an undoable edit at once, and the tracks stay in reach beside it."""

    def __init__(self, bench: Workbench, title: str, hint: str) -> None:
        super().__init__(bench)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.bench, self.sheet, self.problem = bench, Sheet(bench), label(tone="warning")
        self.column, self.buttons = QVBoxLayout(self), QHBoxLayout()
        self.column.addWidget(self.sheet, 1)
        self.column.addWidget(label(hint, "muted"))
        self.column.addWidget(self.problem)
        self.column.addLayout(self.buttons)
        self.buttons.addStretch()
        self.add_button(tr("Close"), self.close, last=True)
        self.add_button(tr("Evaluate all wells"), partial(evaluate_field, bench), last=True).setProperty(
            "primary", True
        )
        self.addActions([bench.commands["undo"], bench.commands["redo"]])
        self.sheet.edited.connect(lambda cells, value: self.attempt(partial(self.store, cells, value)))
        self.sheet.refused.connect(self.say)
        for signal in (bench.selection.changed, bench.units_changed):
            signal.connect(self.refresh)
        bench.document.replaced.connect(self.close)

    def show_sheet(self) -> None:
        raise NotImplementedError

    def store(self, cells: list[tuple[Any, str]], value: Any) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self.attempt(self.show_sheet)

    def add_button(self, text: str, command: Callable[[], object], last: bool = False) -> QWidget:
        made = button(text, partial(self.attempt, command))
        made.setAutoDefault(False)
        self.buttons.insertWidget(-1 if last else self.buttons.count() - 3, made)
        return made

    def attempt(self, command: Callable[[], object]) -> None:
        self.say("")
        try:
            command()
        except InputError as error:
            self.say(error.message)

    def say(self, problem: str) -> None:
        show_text(self.problem, problem)
