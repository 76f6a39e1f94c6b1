"""The dialog that chooses what goes into the report."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from fracstudio.errors import InputError
from fracstudio.formats.project_file import is_untitled
from fracstudio.gui import dialogs
from fracstudio.gui.exporting.exports import has_results, start_writing
from fracstudio.gui.style import icon
from fracstudio.gui.widgets import button, label
from fracstudio.gui.workbench import Workbench
from fracstudio.model.catalog import Catalog
from fracstudio.report.background import write_in_child
from fracstudio.report.options import PAPERS, SCALES, ReportOptions

FEW = 10
"""With more wells and catalogs than this, only those with results and the current one start ticked."""


def ask_report(bench: Workbench) -> None:
    if not bench.project.subjects:
        raise InputError("There is nothing to report yet. Import well logs or an event catalog first.")
    ReportDialog(bench).open()


class ReportDialog(QDialog):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.setWindowTitle("Report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bench = bench
        path = bench.document.path
        self.title = QLineEdit(ReportOptions.title if is_untitled(path) else path.stem)
        self.subjects = QListWidget()
        self.subjects.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.scale, self.paper, self.reference, self.unit = (QComboBox() for _ in range(4))
        self.reference.addItems(["Measured depth", "True vertical depth"])
        self.reference.setEnabled(any(well.path for well in bench.project.wells))
        for text, unit in (("Each well's unit", ""), ("Metres", "m"), ("Feet", "ft")):
            self.unit.addItem(text, unit)
        self.top, self.base = (QDoubleSpinBox(maximum=50_000, decimals=1, singleStep=10) for _ in range(2))
        self.top.setSpecialValueText("the top")
        self.base.setSpecialValueText("the base")
        self.scale.addItem("Automatic: two pages a well", None)
        for ratio in SCALES:
            self.scale.addItem(f"1:{ratio}", ratio)
        self.paper.addItems(PAPERS)
        if QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem:
            self.paper.setCurrentText("Letter")
        self.details = QCheckBox("Add the long tables and the methods' workings")
        self.write = button("Write PDF…", self.accept, primary=True)
        self.write.setDefault(True)
        buttons = QHBoxLayout()
        buttons.addStretch()
        buttons.addWidget(button("Cancel", self.reject))
        buttons.addWidget(self.write)
        self._list_subjects()
        form = QFormLayout(self)
        form.addRow("Title", self.title)
        form.addRow("Include", self.subjects)
        form.addRow("Log scale", self.scale)
        form.addRow("Depth axis", _abreast(self.reference, self.unit))
        form.addRow("Depths from", _abreast(self.top, label("to", wrap=False), self.base))
        form.addRow("Paper", self.paper)
        form.addRow("", self.details)
        self.refusal = label(tone="warning")
        form.addRow(self.refusal)
        form.addRow(buttons)
        self.resize(460, 460)
        self.subjects.itemChanged.connect(self._tick_selected)
        bench.document.replaced.connect(self.reject)

    def options(self) -> ReportOptions:
        items = map(self.subjects.item, range(self.subjects.count()))
        ids = tuple(item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked)
        if not ids:
            raise InputError("Tick a well or a catalog.")
        return ReportOptions(
            self.title.text().strip(),
            ids,
            self.scale.currentData(),
            self.paper.currentText(),
            self.unit.currentData(),
            self.reference.currentIndex() == 1,
            self.top.value() or None,
            self.base.value() or None,
            self.details.isChecked(),
        )

    def accept(self) -> None:
        try:
            options = self.options()
        except InputError as error:
            self.refusal.setText(str(error))
            return
        if path := dialogs.ask_save_path(self, "Write the report", f"{options.title or 'Report'}.pdf", "PDF (*.pdf)"):
            start_writing(self._bench, path, partial(write_in_child, self._bench.project, path, options=options))
            super().accept()

    def _list_subjects(self) -> None:
        subjects = self._bench.project.subjects
        for subject in subjects:
            picture = icon("scatter-plot" if isinstance(subject, Catalog) else "transmission-tower")
            item = QListWidgetItem(picture, subject.name, self.subjects)
            item.setData(Qt.ItemDataRole.UserRole, subject.id)
            ticked = len(subjects) <= FEW or has_results(subject) or subject is self._bench.selection.subject
            item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def _tick_selected(self, changed: QListWidgetItem) -> None:
        """One click ticks or clears every selected row."""
        self.subjects.blockSignals(True)
        for item in self.subjects.selectedItems() if changed.isSelected() else ():
            item.setCheckState(changed.checkState())
        self.subjects.blockSignals(False)


def _abreast(*widgets: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    for widget in widgets:
        row.addWidget(widget, 0 if widget.inherits("QLabel") else 1)
    return row
