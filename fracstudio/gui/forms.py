"""The form of a `Settings` class, made from its declaration."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from fracstudio.analyses.settings import Settings, Spec
from fracstudio.gui.number_field import NumberField
from fracstudio.gui.widgets import NarrowBox, label, popup_menu, ticked_in, tip
from fracstudio.messages import shortened, tr
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well

LIST_ROWS = 9
LONGEST_CHOICE = 80
NAME_GAP = 6
_KEY = Qt.ItemDataRole.UserRole


def _wrapping_rows(owner: QWidget) -> QFormLayout:
    """The gap after a name is that name's margin: Qt forgets its own spacing when it asks whether a field fits."""
    rows = QFormLayout(owner, horizontalSpacing=0, rowWrapPolicy=QFormLayout.RowWrapPolicy.WrapLongRows)
    rows.setContentsMargins(0, 0, 0, 0)
    return rows


class SettingsForm(QWidget):
    edited = Signal(str, object)
    """The user gave a setting a valid value: its name, and the value."""
    refused = Signal(str)
    """Why what the user typed cannot be used; empty once that is taken back."""
    origin_menu_wanted = Signal(str, QMenu)
    """The user has pressed the word that says where a value came from: its name, and a menu to fill."""

    def __init__(self, settings_type: type[Settings], skip: Sequence[str] = ()) -> None:
        super().__init__()
        self._specs = [spec for spec in settings_type.specs() if not spec.hidden and spec.name not in skip]
        self._defaults = settings_type()
        self.editors: dict[str, Any] = {}
        self.origins: dict[str, QToolButton] = {}
        self._names: dict[str, QLabel] = {}
        self._options: dict[str, dict[str, str]] = {}
        self._subject_id = ""
        self._rows = _wrapping_rows(self)
        for spec in (spec for spec in self._specs if not spec.advanced):
            self._add(self._rows, spec)
        if rare := [spec for spec in self._specs if spec.advanced]:
            self._add_folded(rare)

    @property
    def refusal(self) -> str:
        """Why a number that is in sight is not the one that would be used; empty if all are."""
        return next(filter(None, map(self._refusal_of, self._specs)), "")

    def show_settings(self, project: Project, subject: Subject, settings: Settings) -> None:
        same_subject, self._subject_id = subject.id == self._subject_id, subject.id
        for spec in self._specs:
            editor, value = self.editors[spec.name], getattr(settings, spec.name)
            editor.blockSignals(True)
            if isinstance(editor, QCheckBox):
                editor.setChecked(value)
            elif isinstance(editor, QListWidget):
                used = tuple(spec.usual(subject)) if spec.usual and not value else value
                self._fill_list(spec, editor, spec.offered(project, subject, settings), used)
            elif isinstance(editor, QComboBox):
                self._fill_choice(spec, editor, spec.offered(project, subject, settings), value)
            elif same_subject and editor.hasFocus() and editor.isModified():
                pass  # The user is typing in it.
            elif isinstance(editor, NumberField):
                editor.set_value(value, subject.depth_unit if spec.is_depth and isinstance(subject, Well) else None)
            else:
                editor.setText(", ".join(value) if spec.is_list else value)
            editor.blockSignals(False)

    def show_origins(self, origins: Mapping[str, tuple[str, str]]) -> None:
        """Beside each value that is not the default, a word for where it came from, and that word's tooltip."""
        for name, origin in self.origins.items():
            word, help = origins.get(name, ("", ""))
            origin.setText(word)
            origin.setToolTip(tip(help))
            origin.setVisible(bool(word))

    def _fill_choice(self, spec: Spec, box: QComboBox, offered: dict[str, str], value: str) -> None:
        blank = {"": spec.blank} if getattr(self._defaults, spec.name) == "" else {}
        options = blank | offered
        options.setdefault(value, spec.title(value))
        if options != self._options.get(spec.name):
            self._options[spec.name] = options
            box.clear()
            for key, title in options.items():
                box.addItem(shortened(title, LONGEST_CHOICE), key)
        box.setCurrentIndex(list(options).index(value))
        wide = box.fontMetrics().horizontalAdvance(box.currentText()[:24]) + 2 * box.iconSize().width()
        box.setMinimumWidth(wide)  # a long choice moves under its label

    def _fill_list(self, spec: Spec, widget: QListWidget, offered: dict[str, str], chosen: Sequence[str]) -> None:
        options, ticked = {key: spec.title(key) for key in chosen} | offered, set(chosen)
        if options != self._options.get(spec.name):
            self._options[spec.name] = options
            widget.clear()
            for key in sorted(offered | options, key=lambda key: key not in ticked):
                QListWidgetItem(shortened(options[key], LONGEST_CHOICE), widget).setData(_KEY, key)
        for item in map(widget.item, range(widget.count())):
            item.setCheckState(Qt.CheckState.Checked if item.data(_KEY) in ticked else Qt.CheckState.Unchecked)
        rows = min(len(options), LIST_ROWS + 0.5) or 1
        widget.setFixedHeight(int(rows * max(widget.sizeHintForRow(0), widget.fontMetrics().height())) + 6)
        self._names[spec.name].setText(
            spec.label if ticked else tr("{title} ({detail})", title=spec.label, detail=spec.blank)
        )
        for part in (widget, self._names[spec.name]):
            part.setHidden(not options)

    def _add_folded(self, specs: list[Spec]) -> None:
        fold = QToolButton(autoRaise=True, arrowType=Qt.ArrowType.RightArrow)
        fold.setText(tr("More settings"))
        fold.setCheckable(True)
        fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        folded = QWidget(visible=False)
        rows = _wrapping_rows(folded)
        for spec in specs:
            self._add(rows, spec)
        fold.toggled.connect(folded.setVisible)
        fold.toggled.connect(lambda on: fold.setArrowType(Qt.ArrowType.DownArrow if on else Qt.ArrowType.RightArrow))
        self._rows.addRow(fold)
        self._rows.addRow(folded)

    def _add(self, rows: QFormLayout, spec: Spec) -> None:
        self.editors[spec.name] = editor = self._editor(spec)
        editor.setToolTip(tip(spec.help))
        if spec.type is bool:
            rows.addRow(self._with_origin(spec, editor))
            return
        self._names[spec.name] = name = label(spec.label, wrap=False)
        name.setToolTip(tip(spec.help))
        if isinstance(editor, QListWidget):
            rows.addRow(self._with_origin(spec, name))
            rows.addRow(editor)
        else:
            # A field moves under its label before a word such as "automatic" in it would be cut.
            blank = editor.blank_width() if isinstance(editor, NumberField) else 0
            editor.setMinimumWidth(max(blank, 4 * self.fontMetrics().height()))
            name.setContentsMargins(0, 0, NAME_GAP, 0)
            rows.addRow(name, self._with_origin(spec, editor))

    def _with_origin(self, spec: Spec, widget: QWidget) -> QHBoxLayout:
        self.origins[spec.name] = origin = QToolButton(autoRaise=True)
        origin.setObjectName("origin")
        origin.hide()
        origin.clicked.connect(lambda: self._offer_origin_menu(spec.name))
        row = QHBoxLayout()
        row.setSpacing(2)
        row.addWidget(widget, 1)
        row.addWidget(origin)
        return row

    def _offer_origin_menu(self, name: str) -> None:
        menu, origin = popup_menu(self), self.origins[name]
        self.origin_menu_wanted.emit(name, menu)
        menu.popup(origin.mapToGlobal(origin.rect().bottomLeft()))

    def _editor(self, spec: Spec) -> QWidget:
        if spec.type is bool:
            box = QCheckBox(spec.label)
            box.toggled.connect(lambda on: self.edited.emit(spec.name, on))
            return box
        if spec.is_list and spec.options:
            items = QListWidget()
            items.setSelectionMode(QListWidget.SelectionMode.NoSelection)
            items.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            items.itemChanged.connect(lambda: self.edited.emit(spec.name, ticked_in(items)))
            return items
        if spec.choices or spec.options:
            combo = NarrowBox()
            combo.activated.connect(lambda: self.edited.emit(spec.name, combo.currentData()))
            return combo
        if spec.type in (int, float):
            blank = spec.blank if spec.optional else ""
            field = NumberField(unit=spec.unit, low=spec.low, high=spec.high, whole=spec.type is int, blank=blank)
            field.edited.connect(lambda value: self.edited.emit(spec.name, value))
            field.refused.connect(lambda: self.refused.emit(self._refusal_of(spec)))
            field.restored.connect(lambda: self.refused.emit(""))
            return field
        line = QLineEdit(placeholderText=spec.blank)
        line.editingFinished.connect(lambda: self._typed(spec, line))
        return line

    def _typed(self, spec: Spec, line: QLineEdit) -> None:
        if line.isModified():
            line.setModified(False)
            self.edited.emit(spec.name, spec.parse(line.text()))

    def _refusal_of(self, spec: Spec) -> str:
        editor = self.editors[spec.name]
        if isinstance(editor, NumberField) and editor.refusal:
            return tr("{setting}: {cause}", setting=spec.label, cause=editor.refusal)
        return ""
