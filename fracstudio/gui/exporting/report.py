"""The dialog that chooses what goes into the report."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QLocale, QSize, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from fracstudio.errors import InputError
from fracstudio.file_names import readable
from fracstudio.formats.project_file import is_untitled
from fracstudio.gui import dialogs
from fracstudio.gui.exporting.exports import has_results
from fracstudio.gui.exporting.report_fields import CommentsEditor, LogoChooser, ZonesButton
from fracstudio.gui.menus import LENGTH_UNITS
from fracstudio.gui.number_field import NumberField
from fracstudio.gui.style import icon
from fracstudio.gui.widgets import add_tickable, button, label, ticked_in, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.gui.writing import start_writing
from fracstudio.lengths import METRES_IN, preferred_unit
from fracstudio.messages import shortened, tr
from fracstudio.model.catalog import Catalog
from fracstudio.report.background import write_in_child
from fracstudio.report.options import KEPT_AS, PAPERS, SCALES, SECTIONS, ReportOptions

PAPER_TITLES = {"Letter": tr("Letter")}
FEW = 10
"""With more wells and catalogs than this, only those with results and the current one start ticked.

If several are selected, just those do.
"""


def ask_report(bench: Workbench) -> None:
    if not bench.project.subjects:
        raise InputError(tr("There is nothing to report yet. Import well logs or an event catalog first."))
    ReportDialog(bench).open()


class ReportDialog(QDialog):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.setWindowTitle(tr("Report"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bench = bench
        path = bench.document.path
        kept = ReportOptions.kept_in(bench.project)
        self.title = QLineEdit(kept.title)
        self.title.setPlaceholderText(tr("FracStudio report") if is_untitled(path) else readable(path.stem))
        self.sections, self.zones = _ticked(SECTIONS, kept.sections), ZonesButton(bench.project, kept.zones)
        self.logo, self.comments = LogoChooser(kept.logo), CommentsEditor(bench.project, kept)
        self.subjects = QListWidget()
        self.subjects.setIconSize(QSize(16, 16))
        self.subjects.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.scale, self.paper, self.reference, self.unit = (QComboBox() for _ in range(4))
        self.reference.addItems([tr("Measured depth"), tr("True vertical depth"), tr("Depth below sea level")])
        self.reference.setEnabled(
            any(well.peek("path") or well.frame.elevation is not None for well in bench.project.wells)
        )
        for unit, title in LENGTH_UNITS.items():
            self.unit.addItem(title, unit)
        self.unit.setToolTip(tr("The same choice as View > Lengths"))
        self.unit.activated.connect(lambda: bench.set_length_unit(self.unit.currentData()))
        self.top, self.base = NumberField(blank=tr("the top")), NumberField(blank=tr("the base"))
        self._unit = ""
        self._follow_unit()
        bench.units_changed.connect(self._follow_unit)
        self.scale.addItem(tr("Automatic"), None)
        self.scale.setToolTip(
            tip(tr("At a scale that you choose, the whole logs are printed, or else the chosen zones or depths."))
        )
        for ratio in SCALES:
            self.scale.addItem(f"1:{ratio}", ratio)
        for paper in PAPERS:
            self.paper.addItem(PAPER_TITLES.get(paper, paper), paper)
        is_american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        is_first = not bench.project.own_settings(KEPT_AS)
        self.paper.setCurrentIndex(self.paper.findData("Letter" if is_american and is_first else kept.paper))
        self.details = QCheckBox(tr("Add the long tables and the methods' workings"))
        self.details.setChecked(kept.details)
        self.write = button(tr("Write PDF…"), self.accept, primary=True)
        self.write.setDefault(True)
        buttons = QHBoxLayout()
        buttons.addStretch()
        buttons.addWidget(button(tr("Cancel"), self.reject))
        buttons.addWidget(self.write)
        self._list_subjects()
        self.refusal = label(tone="warning")
        buttons.insertWidget(0, self.refusal, 1)
        self._lay_out(buttons)
        self.logo.refused.connect(self.refusal.setText)
        for field in (self.top, self.base):
            field.refused.connect(self.refusal.setText)
            field.edited.connect(self.refusal.clear)
        self.subjects.itemChanged.connect(self._tick_selected)
        bench.document.replaced.connect(self.reject)

    def _lay_out(self, buttons: QHBoxLayout) -> None:
        form = QFormLayout()
        form.addRow(tr("Title"), self.title)
        form.addRow(tr("Logo"), self.logo)
        form.addRow(tr("Comments"), self.comments)
        form.addRow(tr("Zones of interest"), self.zones)
        form.addRow(tr("Log scale"), self.scale)
        form.addRow(tr("Depth axis"), _abreast(self.reference, self.unit))
        form.addRow(tr("Depths from"), _abreast(self.top, label(tr("to"), wrap=False), self.base))
        form.addRow(tr("Paper"), self.paper)
        form.addRow(self.details)
        lists = QVBoxLayout()
        for title, choices in ((tr("Include"), self.subjects), (tr("Sections"), self.sections)):
            lists.addWidget(label(title))
            lists.addWidget(choices)
        self.sections.setFixedHeight(self.sections.sizeHintForRow(0) * len(SECTIONS) + 6)
        whole = QGridLayout(self)
        whole.setSpacing(8)
        lists.setContentsMargins(0, 0, 10, 0)
        whole.addLayout(lists, 0, 0)
        whole.addLayout(form, 0, 1)
        whole.addLayout(buttons, 1, 0, 1, 2)
        whole.setColumnStretch(1, 1)
        self.resize(780, 500)

    def options(self) -> ReportOptions:
        ids = ticked_in(self.subjects)
        if not ids:
            raise InputError(tr("Tick a well or a catalog."))
        return ReportOptions(
            title=self.title.text().strip(),
            subjects=ids,
            sections=ticked_in(self.sections),
            zones=self.zones.chosen,
            comments=self.comments.general,
            comments_on=self.comments.by_subject,
            logo=self.logo.picture,
            scale=self.scale.currentData(),
            paper=self.paper.currentData(),
            unit=preferred_unit(),
            vertical=self.reference.currentIndex() == 1,
            subsea=self.reference.currentIndex() == 2,
            top=self.top.checked_value(),
            base=self.base.checked_value(),
            details=self.details.isChecked(),
        )

    def accept(self) -> None:
        try:
            options = self.options()
        except InputError as error:
            self.refusal.setText(error.message)
            return
        titled = replace(options, title=options.title or self.title.placeholderText())
        if path := dialogs.ask_save_path(self, tr("Write the report"), f"{shortened(titled.title)}.pdf", "PDF (*.pdf)"):
            self._remember(options)
            start_writing(self._bench, path, partial(write_in_child, self._bench.project, path, options=titled))
            super().accept()

    def _remember(self, options: ReportOptions) -> None:
        if options.keep(self._bench.project) is not self._bench.project:
            self._bench.document.edit(tr("Set up the report"), options.keep)

    def _follow_unit(self) -> None:
        """The depths are in the axis's unit. Those that are typed already stay the same depths."""
        unit = preferred_unit()
        self.unit.setCurrentIndex(self.unit.findData(unit))
        factor = METRES_IN[self._unit] / METRES_IN[unit] if self._unit and unit else 1
        for field in (self.top, self.base):
            field.set_value(None if field.value is None else round(field.value * factor, 4), unit)
        self._unit = unit

    def _list_subjects(self) -> None:
        subjects, selected = self._bench.project.subjects, set(self._bench.selection.to_work_on)
        of_catalog, of_well = icon("scatter-plot"), icon("transmission-tower")
        for subject in subjects:
            ticked = subject in selected or (len(selected) == 1 and (len(subjects) <= FEW or has_results(subject)))
            item = add_tickable(self.subjects, subject.id, shortened(subject.name), ticked)
            item.setIcon(of_catalog if isinstance(subject, Catalog) else of_well)

    def _tick_selected(self, changed: QListWidgetItem) -> None:
        """One click ticks or clears every selected row."""
        self.subjects.blockSignals(True)
        for item in self.subjects.selectedItems() if changed.isSelected() else ():
            item.setCheckState(changed.checkState())
        self.subjects.blockSignals(False)


def _ticked(titles: Mapping[str, str], chosen: Collection[str]) -> QListWidget:
    choices = QListWidget()
    for key, title in titles.items():
        add_tickable(choices, key, title, key in chosen)
    return choices


def _abreast(*widgets: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    for widget in widgets:
        row.addWidget(widget, 0 if widget.inherits("QLabel") else 1)
    return row
