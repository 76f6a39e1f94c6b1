"""The scale, colour and fill of one curve, shown on the tracks as they are changed."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
)

from fracstudio.errors import InputError
from fracstudio.formatting import parse_number
from fracstudio.gui import dialogs
from fracstudio.gui.number_field import NumberField
from fracstudio.gui.tracks import edits
from fracstudio.gui.tracks.layout_view import LayoutView
from fracstudio.gui.widgets import button, fill_box, label, literal
from fracstudio.kinds.marks import Scaled
from fracstudio.messages import listed, tr
from fracstudio.model.layout import Entry, Layout
from fracstudio.plots.tracks.scales import FIT_STRAY_SHARE, LARGEST_END, Scale, bulk, fitted

FILLS = {
    "none": tr("None"),
    "left": tr("To the left edge"),
    "right": tr("To the right edge"),
    "shade": tr("Shaded by value"),
    "crossover": tr("Crossover with the next curve"),
}
_Button = QDialogButtonBox.StandardButton


def _check_box(text: str, checked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(checked)
    return box


def _typed_end(field: NumberField) -> float:
    """Read as it is typed, and without finishing the entry, so that the tracks can follow each key."""
    if not field.text().strip():
        raise InputError(tr("Type a number for each end of the scale."))
    value = parse_number(field.text())
    if abs(value) >= LARGEST_END:
        raise InputError(tr("{text} is too large.", text=field.text()))
    return value


class StyleDialog(QDialog):
    def __init__(self, editor: LayoutView, place: int, number: int) -> None:
        super().__init__(editor.bench)
        picture = editor.tracks.pictures[place]
        mark, style = picture.marks[number], picture.drawings[number].style
        assert isinstance(mark, Scaled) and style
        column, self._title = mark.column, mark.title
        self._editor, self._place, self._before = editor, place, editor.layout_shown
        self._well = editor.well
        self._entry, self._column, self._style = picture.entries[number], column, style
        self._companions = [
            entry
            for entry, drawing in zip(picture.entries, picture.drawings, strict=True)
            if entry is not self._entry and drawing.style and drawing.style.scale == style.scale
            if drawing.unit == column.unit
        ]
        self.setWindowTitle(mark.heading)
        self._color = style.color
        self.left, self.right = (NumberField(low=-LARGEST_END, high=LARGEST_END) for _ in range(2))
        self._show_scale(style.scale)
        self._given = self.left.text(), self.right.text()
        self.logarithmic = _check_box(tr("Logarithmic"), style.scale.logarithmic)
        names = listed(
            mark.title for entry, mark in zip(picture.entries, picture.marks, strict=True) if entry in self._companions
        )
        self.together = _check_box(literal(tr("The same scale for {names}", names=names)), True)
        self.color = button(tr("Choose…"), self._ask_color)
        self.dashed = _check_box(tr("Dashed"), style.dashed)
        self.fill = QComboBox()
        fill_box(self.fill, FILLS, style.fill)
        self.problem = label(tone="warning")
        self.buttons = dialogs.ok_and_cancel(self)
        self.buttons.addButton(_Button.RestoreDefaults).setText(tr("Restore defaults"))
        self._lay_out()
        self.set_color(style.color)
        for signal in (self.left.textChanged, self.right.textChanged, self.fill.currentIndexChanged):
            signal.connect(self._preview)
        for box in (self.logarithmic, self.together, self.dashed):
            box.toggled.connect(self._preview)
        self.logarithmic.clicked.connect(lambda: self.fit() if self.problem.text() else None)
        self.buttons.button(_Button.RestoreDefaults).clicked.connect(self._restore)
        self.rejected.connect(lambda: editor.preview(None))
        self.finished.connect(self.deleteLater)
        editor.bench.document.replaced.connect(self.reject)
        editor.bench.selection.changed.connect(self._follow_selection)

    def accept(self) -> None:
        self._finish(self._chosen())

    def fit(self) -> None:
        logarithmic = self.logarithmic.isChecked()
        scale = fitted(bulk(self._column, FIT_STRAY_SHARE, logarithmic), logarithmic)
        backward = self._style.scale.left > self._style.scale.right
        self._show_scale(Scale(scale.right, scale.left) if backward else scale)

    def set_color(self, color: str) -> None:
        self._color, swatch = color, QPixmap(16, 16)
        swatch.fill(QColor(color))
        self.color.setIcon(QIcon(swatch))
        self._preview()

    def _follow_selection(self) -> None:
        """A job that ends may select another well."""
        well = self._editor.bench.selection.well
        if self.isVisible() and not (well and well.id == self._well.id):
            self.reject()

    def _lay_out(self) -> None:
        form, unit = QFormLayout(self), self._column.unit
        fit = button(tr("Fit to the values"), self.fit)
        for title, widgets in (
            (tr("Scale"), (self.left, label("–"), self.right, label(unit, wrap=False))),
            ("", (self.logarithmic, fit)),
            (tr("Colour"), (self.color, self.dashed)),
        ):
            form.addRow(title, row := QHBoxLayout())
            for widget in widgets:
                row.addWidget(widget)
        form.insertRow(2, "", self.together)
        form.addRow(tr("Fill"), self.fill)
        form.addRow(self.problem)
        form.addRow(self.buttons)
        form.setRowVisible(self.together, bool(self._companions))
        form.setRowVisible(self.fill, not self._style.symbols)
        self.dashed.setVisible(not self._style.symbols)
        for each in (fit, self.color):
            each.setAutoDefault(False)
        self.left.selectAll()

    def _show_scale(self, scale: Scale) -> None:
        self.left.set_value(scale.left)
        self.right.set_value(scale.right)

    def _ask_color(self) -> None:
        if color := dialogs.ask_color(self, self._color):
            self.set_color(color)

    def _typed_scale(self) -> tuple[float, float]:
        left, right = (_typed_end(field) for field in (self.left, self.right))
        if left == right:
            raise InputError(tr("The two ends of the scale must differ."))
        if self.logarithmic.isChecked() and min(left, right) < 1 / LARGEST_END:
            raise InputError(tr("A logarithmic scale needs two values above zero."))
        return left, right

    def _chosen(self) -> Layout:
        """Only what was changed is fixed; the rest goes on following the data."""
        scale: dict[str, Any] = {}
        logarithmic, typed = self.logarithmic.isChecked(), self._typed_scale()
        if (self.left.text(), self.right.text()) != self._given or logarithmic != self._style.scale.logarithmic:
            scale = {"scale": typed, "unit": self._column.unit, "logarithmic": logarithmic}
        style = replace(self._style, color=self._color, dashed=self.dashed.isChecked(), fill=self.fill.currentData())
        look = {name: value for name, value in vars(style).items() if value != getattr(self._style, name)}
        others = [replace(entry, **scale) for entry in self._companions if self.together.isChecked()]
        return edits.with_entries(self._before, self._place, [replace(self._entry, **scale, **look), *others])

    def _preview(self) -> None:
        try:
            self._editor.preview(self._chosen())
            self.problem.clear()
        except InputError as error:
            self.problem.setText(error.message)
        self.buttons.button(_Button.Ok).setEnabled(not self.problem.text())

    def _restore(self) -> None:
        others = [replace(each, scale=None, logarithmic=None) for each in self._companions if self.together.isChecked()]
        plain = Entry(self._entry.kind, self._entry.name, table=self._entry.table)
        self._finish(edits.with_entries(self._before, self._place, [plain, *others]))

    def _finish(self, layout: Layout) -> None:
        self._editor.commit(tr("Restyle {name}", name=self._title), layout, self._well)
        super().accept()
