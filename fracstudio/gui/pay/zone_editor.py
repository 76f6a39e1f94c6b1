"""The quick look's parameters in a sheet: one row a parameter, one column a zone."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QGridLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from fracstudio.analyses.petrophysics.analysis import ANALYSIS, in_log_unit, quick_look, with_zones
from fracstudio.analyses.petrophysics.settings import ZoneParameters
from fracstudio.analyses.settings import Spec
from fracstudio.errors import InputError
from fracstudio.gui.running import run_analysis
from fracstudio.gui.widgets import button, label, scrolling, swap_content, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.model.well import Well

SPECS = [spec for spec in ZoneParameters.specs() if not spec.hidden]
HINT = "Grey values are found from the logs or the matrix. Type over one, or empty a field to get it back."


class ZoneEditor(QDialog):
    """Each change is an undoable edit at once, and the tracks stay in reach beside it."""

    def __init__(self, bench: Workbench, well_id: str) -> None:
        super().__init__(bench)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bench, self._well_id = bench, well_id
        self._shown: Well | None = None
        self._zones: list[str] = []
        self._specs: dict[Spec, float] = {}
        """Each parameter in the unit that it is shown in, with the factor to that unit."""
        self.editors: dict[tuple[str, str], Any] = {}
        """By zone and parameter."""
        self._sheet = scrolling()
        self.problem = label(tone="warning")
        self.every_zone = QCheckBox("Change every zone at once")
        buttons = QHBoxLayout()
        buttons.addWidget(self.every_zone)
        buttons.addStretch()
        for text, command in (("Confirm all", self._confirm), ("Close", self.close), ("Run quick look", self._run)):
            buttons.addWidget(each := button(text, partial(self._attempt, command), primary=command == self._run))
            each.setAutoDefault(False)
        layout = QVBoxLayout(self)
        layout.addWidget(label(HINT, "muted"))
        layout.addWidget(self._sheet, 1)
        layout.addWidget(self.problem)
        layout.addLayout(buttons)
        bench.document.changed.connect(self._refresh)
        bench.document.replaced.connect(self.close)
        self._refresh()
        sheet = self._sheet.widget()
        wanted = sheet.sizeHint() if sheet else self.sizeHint()
        em = self.fontMetrics().height()
        self.resize(min(wanted.width() + 4 * em, bench.width()), min(wanted.height() + 7 * em, bench.height() - 4 * em))

    @property
    def _well(self) -> Well:
        return self._bench.project.well(self._well_id)

    def _refresh(self) -> None:
        if (well := self._bench.project.find(self._well_id)) is None:
            self.close()
        elif well is not self._shown:
            self._shown = self._well
            self._attempt(self._show_values)

    def _show_values(self) -> None:
        self.setWindowTitle(f"Zone parameters of {self._well.name}")
        look = quick_look(self._well)
        zones, specs = [zone.zone for zone in look.given], dict(in_log_unit(look, spec) for spec in SPECS)
        if (zones, specs) != (self._zones, self._specs):
            self._zones, self._specs = zones, specs
            self._build()
        for zone in look.given:
            for spec, factor in specs.items():
                editor, value = self.editors[zone.zone, spec.name], getattr(zone, spec.name)
                if spec.type is bool:
                    editor.setChecked(value)
                    editor.setText("yes" if value else "no, assumed")
                elif spec.choices:
                    editor.setCurrentText(value)
                elif not editor.isModified():
                    editor.setText("" if value is None else f"{value * factor:.{7 if factor == 1 else 4}g}")
        for zone, (_, source) in zip(look.used, look.water, strict=True):
            for spec, factor in specs.items():
                if spec.optional:
                    value, origin = getattr(zone, spec.name), f" ({source})" if spec.name == "rw" else ""
                    shown = "" if value is None else f"{value * factor:.4g}{origin}"
                    self.editors[zone.zone, spec.name].setPlaceholderText(shown)

    def _build(self) -> None:
        self.editors, sheet = {}, QWidget()
        grid = QGridLayout(sheet)
        grid.setContentsMargins(0, 0, 2, 0)
        grid.setVerticalSpacing(2)
        for row, spec in enumerate(self._specs, 1):
            name = label(f"{spec.label} ({spec.unit})" if spec.unit else spec.label, wrap=False)
            grid.addWidget(name, row, 0)
            name.setToolTip(tip(spec.help))
        for column, zone in enumerate(self._zones, 1):
            grid.addWidget(label(zone, "heading", wrap=False), 0, column)
            grid.setColumnStretch(column, 1)
            for row, spec in enumerate(self._specs, 1):
                self.editors[zone, spec.name] = editor = self._editor(zone, spec)
                grid.addWidget(editor, row, column)
        grid.setRowStretch(len(SPECS) + 1, 1)
        swap_content(self._sheet, sheet)
        for earlier, later in pairwise([*self.editors.values(), self.every_zone]):
            self.setTabOrder(earlier, later)
        self.every_zone.setVisible(len(self._zones) > 1)

    def _editor(self, zone: str, spec: Spec) -> QWidget:
        def store(value: Callable[[], object]) -> None:
            self._attempt(
                lambda: self._store([*self._zones] if self.every_zone.isChecked() else [zone], spec.name, value())
            )

        if spec.type is bool:
            box = QCheckBox()
            box.clicked.connect(lambda: store(box.isChecked))
            return box
        if spec.choices:
            combo = QComboBox()
            combo.addItems(spec.choices)
            combo.activated.connect(lambda: store(combo.currentText))
            return combo
        line = QLineEdit()
        line.setToolTip(tip(spec.help))
        line.setMinimumWidth(self.fontMetrics().horizontalAdvance("0.0000 (lowest Rwa)__"))

        def typed() -> None:
            if line.isModified():
                line.setModified(False)
                store(lambda: (number := spec.parse(line.text())) and number / self._specs[spec])

        line.editingFinished.connect(typed)
        return line

    def _store(self, zones: list[str], name: str, value: object) -> None:
        changed = [zone.with_values({name: value}) for zone in quick_look(self._well).given if zone.zone in zones]
        self._bench.document.edit("Change a zone parameter", with_zones(self._well, changed))

    def _confirm(self) -> None:
        self._store(self._zones, "confirmed", True)

    def _run(self) -> None:
        run_analysis(self._bench, ANALYSIS.key, self._well)

    def _attempt(self, command: Callable[[], object]) -> None:
        self.problem.hide()
        try:
            command()
        except InputError as error:
            self.problem.setText(str(error))
            self.problem.show()
