"""The class editor: names, colours, patterns, codes and merging. Each change is an edit of the project."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QWidget,
)
from shiboken6 import isValid

from fracstudio.analyses.lithology import classes
from fracstudio.errors import InputError
from fracstudio.gui import dialogs
from fracstudio.gui.labelling.field_work import over_field
from fracstudio.gui.widgets import button, label, literal, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr
from fracstudio.model.lithology import RockClass, usual_classes
from fracstudio.model.project import Project
from fracstudio.plots import patterns
from fracstudio.progress import Progress

PATTERN_TITLES = {
    "solid": tr("Solid"),
    "shale": tr("Shale"),
    "siltstone": tr("Siltstone"),
    "sandstone": tr("Sandstone"),
    "shaly_sand": tr("Shaly sand"),
    "calcareous": tr("Calcareous"),
    "limestone": tr("Limestone"),
    "dolomite": tr("Dolomite"),
    "marl": tr("Marl"),
    "chalk": tr("Chalk"),
    "tuff": tr("Tuff"),
    "anhydrite": tr("Anhydrite"),
    "halite": tr("Halite"),
    "basement": tr("Basement"),
    "hatch": tr("Hatch"),
}


def edit_classes(bench: Workbench, parent: QWidget | None = None) -> ClassEditor:
    editor = ClassEditor(bench, parent or bench)
    editor.open()
    return editor


def fill_class_menu(menu: QMenu, parent: QWidget, known: Sequence[RockClass], chosen: Callable[[str], object]) -> None:
    """The usual lithologies that are not among the known classes, and one to be named."""

    def ask_name() -> None:
        if name := dialogs.ask_name(parent, tr("New class"), tr("Name")):
            chosen(name)

    menu.clear()
    menu.addAction(tr("New class…"), ask_name)
    menu.addSeparator()
    for rock in usual_classes():
        if not any(each.answers_to(rock.name) for each in known):
            menu.addAction(patterns.icon(rock), literal(rock.title), partial(chosen, rock.name))


class ClassEditor(QDialog):
    def __init__(self, bench: Workbench, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Rock classes"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bench = bench
        self._rocks: list[RockClass] = []
        self._to_select = ""
        self.list = QListWidget()
        self.list.setIconSize(QSize(28, 28))
        self.list.currentRowChanged.connect(self._show_class)
        self.name, self.codes, self.pattern = QLineEdit(), QLineEdit(), QComboBox(iconSize=QSize(20, 20))
        self.name.editingFinished.connect(lambda: self._typed(self.name, name=self.name.text()))
        self.codes.editingFinished.connect(lambda: self._typed(self.codes, codes=_codes(self.codes.text())))
        self.codes.setToolTip(tip(tr("What imported descriptions call this class, with commas between: SH, 65000")))
        self.pattern.activated.connect(lambda: self.change(pattern=self.pattern.currentData()))
        self.color = button(tr("Choose…"), self._choose_color)
        self.add, self.merge = QPushButton(tr("Add")), QPushButton(tr("Merge into"))
        self.add.setMenu(QMenu(self))
        self.merge.setMenu(QMenu(self))
        self.remove = button(
            tr("Remove"), lambda: self._edit(tr("Remove a class"), classes.without_class, self._rock.name)
        )
        self.problem = label(tone="warning")

        self._details = QWidget()
        form = QFormLayout(self._details)
        rows = {
            tr("Name"): self.name,
            tr("Colour"): self.color,
            tr("Pattern"): self.pattern,
            tr("Codes in files"): self.codes,
        }
        for title, editor in rows.items():
            form.addRow(title, editor)
        form.addRow(self.problem)
        actions = QHBoxLayout()
        for each in (self.add, self.merge, self.remove, button(tr("Close"), self.accept)):
            each.setAutoDefault(False)
            actions.addWidget(each)
        actions.insertStretch(3)
        self.color.setAutoDefault(False)
        layout = QGridLayout(self)
        layout.addWidget(self.list, 0, 0)
        layout.addWidget(self._details, 0, 1)
        layout.addLayout(actions, 1, 0, 1, 2)
        layout.setColumnStretch(0, 1)
        layout.setColumnStretch(1, 2)
        self.resize(760, 360)
        bench.document.changed.connect(self._refresh)
        bench.document.replaced.connect(self.reject)
        self._show_class()
        self._refresh()

    @property
    def _rock(self) -> RockClass:
        return self._rocks[self.list.currentRow()]

    def change(self, **changes: Any) -> None:
        rock = replace(self._rock, **changes)
        self._edit(tr("Change a class"), classes.edited_class, self._rock.name, rock, then=rock.name)

    def _typed(self, line: QLineEdit, **changes: Any) -> None:
        if line.isModified():
            line.setModified(False)
            self.change(**changes)

    def _choose_color(self) -> None:
        if color := dialogs.ask_color(self, self._rock.color):
            self.change(color=color)

    def _edit(self, text: str, change: Callable[..., Project], *given: object, then: str = "") -> None:
        """`then` is the class to select afterwards."""
        bench, project, well = self._bench, self._bench.project, self._bench.selection.well

        def work(_progress: Progress) -> Project | InputError:
            try:
                return change(classes.with_offered(project, well) if well else project, *given)
            except InputError as error:
                return error

        def done(outcome: Project | InputError) -> None:
            if isinstance(outcome, InputError):
                self._refuse(outcome.message)
            elif bench.project is not project:  # edited meanwhile
                self._edit(text, change, *given, then=then)
            else:
                self._to_select = outcome.rock_class(then).name
                bench.document.edit(text, outcome)
                if outcome is project and isValid(self):
                    self._list_classes(self._rocks)

        over_field(bench, text, work, done)

    def _refuse(self, why: str) -> None:
        if isValid(self):
            self._show_class()
            self.problem.setText(why)
        else:  # closed while the job ran
            self._bench.notify(why, warning=True)

    def _refresh(self) -> None:
        project, well = self._bench.project, self._bench.selection.well

        def work(_progress: Progress) -> list[RockClass]:
            return classes.classes_in_use(classes.with_offered(project, well) if well else project)

        def done(rocks: list[RockClass]) -> None:
            if isValid(self) and self._bench.project is project:
                self._list_classes(rocks)

        over_field(self._bench, tr("List the rock classes"), work, done)

    def _list_classes(self, rocks: list[RockClass]) -> None:
        names = [rock.name for rock in rocks]
        row = names.index(self._to_select) if self._to_select in names else self.list.currentRow()
        self._rocks, self._to_select = rocks, ""
        self.list.blockSignals(True)
        self.list.clear()
        for rock in self._rocks:
            swatch = QIcon(patterns.icon(rock))
            swatch.addPixmap(swatch.pixmap(self.list.iconSize()), QIcon.Mode.Selected)  # or Qt would tint it
            QListWidgetItem(swatch, rock.title, self.list)
        self.list.setCurrentRow(min(max(row, 0), len(self._rocks) - 1))
        self.list.blockSignals(False)
        self._show_class()
        fill_class_menu(
            self.add.menu(),
            self,
            self._rocks,
            lambda name: self._edit(tr("Add a class"), classes.with_class, name, then=name),
        )

    def _show_class(self) -> None:
        self.problem.clear()
        for each in (self._details, self.merge, self.remove):
            each.setEnabled(bool(self._rocks))
        if not self._rocks:
            return
        rock = self._rock
        self.name.setText(rock.title)
        self.codes.setText(", ".join(rock.codes))
        self.codes.setCursorPosition(0)
        self.color.setIcon(patterns.icon(replace(rock, pattern="solid")))
        self.pattern.clear()
        for name in patterns.PATTERNS:
            self.pattern.addItem(patterns.icon(replace(rock, pattern=name)), PATTERN_TITLES.get(name, name), name)
        self.pattern.setCurrentIndex(self.pattern.findData(rock.pattern))
        self.merge.menu().clear()
        for other in (other for other in self._rocks if other is not rock):
            merge = partial(
                self._edit, tr("Merge classes"), classes.merged_classes, rock.name, other.name, then=other.name
            )
            self.merge.menu().addAction(patterns.icon(other), literal(other.title), merge)


def _codes(text: str) -> tuple[str, ...]:
    return tuple(
        code for each in text.replace("，", ",").replace(";", ",").split(",") if (code := each.strip().upper())
    )
