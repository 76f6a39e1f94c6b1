"""Asks for what a true dip needs and the well's files did not give."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout

from fracstudio.errors import InputError
from fracstudio.gui import dialogs
from fracstudio.gui.number_field import NumberField
from fracstudio.gui.widgets import label
from fracstudio.gui.workbench import Workbench
from fracstudio.kinds.images import REFERENCES
from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.model.images import ImageLog
from fracstudio.model.picks import ANALYSIS_KEY
from fracstudio.model.well import Well


class HoleDialog(QDialog):
    def __init__(self, bench: Workbench, well: Well, image: ImageLog, asked: set[str]) -> None:
        super().__init__(bench)
        self.setWindowTitle(tr("Before picking"))
        self._bench, self._well_id, self._image, self._asked = bench, well.id, image, asked
        self.diameter = NumberField(unit="in", low=1, high=40, blank=tr("Unknown"))
        self.reference = QComboBox()
        for reference, name in REFERENCES.items():
            self.reference.addItem(name, reference)
        self.reference.setCurrentIndex(self.reference.findData(image.reference))
        self.vertical = QCheckBox(tr("There is no survey, but the hole is vertical"))
        self._problem = label(tone="warning")
        buttons = dialogs.ok_and_cancel(self)
        form = QFormLayout(self)
        form.addRow(label(tr("A true dip needs more than the files of {well} say.", well=well.name)))
        for key, title, field in (
            ("diameter", tr("Hole diameter"), self.diameter),
            ("reference", tr("The image is unrolled from"), self.reference),
            ("survey", "", self.vertical),
        ):
            form.addRow(title, field)
            form.setRowVisible(field, key in asked)
        form.addRow(self._problem)
        form.addRow(buttons)
        self.finished.connect(self.deleteLater)
        bench.document.replaced.connect(self.reject)

    def accept(self) -> None:
        try:
            self._bench.document.edit(tr("Describe the hole"), self._described(self._bench.project.well(self._well_id)))
        except InputError as error:
            self._problem.setText(error.message)
        else:
            super().accept()

    def _described(self, well: Well) -> Well:
        if "diameter" in self._asked:
            inches = self.diameter.checked_value()
            if inches is None:
                raise InputError(tr("Give the hole's diameter, or import a caliper or a bit size."))
            well = well.with_choices(ANALYSIS_KEY, {"hole_diameter": round(units.convert(inches, "in", "mm"), 3)})
        if "survey" in self._asked:
            if not self.vertical.isChecked():
                raise InputError(tr("Import a survey first, unless the hole is vertical."))
            well = well.with_choices(ANALYSIS_KEY, {"vertical": True})
        if "reference" in self._asked:
            stated = replace(self._image, reference=self.reference.currentData(), reference_assumed=False)
            well = replace(well, extras=tuple(stated if each is self._image else each for each in well.extras))
        return well
