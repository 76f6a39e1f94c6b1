"""Adding and editing formation tops."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout

from fracstudio.analyses.zone_edits import renamed_top, renamed_zone
from fracstudio.errors import InputError
from fracstudio.gui import dialogs
from fracstudio.gui.number_field import NumberField
from fracstudio.gui.widgets import NarrowBox, label
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import tr, trn
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.model.zones import TOPS, Top, same_form

DEEPEST = 1e7


def with_top(well: Well, old: Top | None, new: Top | None) -> Well:
    """The well with `new` in the place of `old`; either may be None."""
    tops = [top for top in (*well.tops, new) if top and top is not old]
    well = replace(well, tops=tuple(sorted(tops, key=lambda top: top.depth)))
    return well if new else well.noting("deleted tops")


def edit_top(bench: Workbench, well: Well, top: Top) -> None:
    """Ask for the name and depth of a top, which is added if the well does not have it."""
    TopDialog(bench, well, top).open()


class TopDialog(QDialog):
    def __init__(
        self, bench: Workbench, well: Well, top: Top, edit: Callable[[str, Well | Project], None] | None = None
    ) -> None:
        """`edit` makes the change, where more is to follow from it."""
        super().__init__(bench)
        self._edit = edit or bench.document.edit
        self._bench, self._well_id, self._top = bench, well.id, top
        self.setWindowTitle(tr("Edit the top") if top in well.tops else tr("Add a top"))
        own = {same_form(each.name) for each in well.tops}
        zones = [zone for scheme in bench.project.schemes if scheme.id == TOPS for zone in scheme.zones]
        self.name = NarrowBox(18)
        self.name.setEditable(True)
        self.name.addItems([zone.name for zone in zones if same_form(zone.name) not in own])
        self.name.setCurrentIndex(-1)
        self.name.setEditText(top.name)
        self.depth_box = NumberField(top.depth, unit=well.depth_unit, low=-DEEPEST, high=DEEPEST, step=0.1)
        self._others = _other_wells_with(bench.project, well, top)
        self.everywhere = QCheckBox(
            trn("Rename it in {count:,} other well too", "Rename it in {count:,} other wells too", self._others)
        )
        self.problem = label(tone="warning")
        buttons = dialogs.ok_and_cancel(self)
        self._ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._form = QFormLayout(self)
        self._form.addRow(tr("Name"), self.name)
        self._form.addRow("", self.everywhere)
        self._form.addRow(tr("Measured depth"), self.depth_box)
        self._form.addRow(self.problem)
        self._form.addRow(buttons)
        self._form.setRowVisible(self.everywhere, self._others > 0)
        self._form.setRowVisible(self.problem, False)
        self._follow_name(top.name)
        self.name.editTextChanged.connect(self._follow_name)
        self.finished.connect(self.deleteLater)
        bench.document.replaced.connect(self.reject)

    def accept(self) -> None:
        """What cannot be kept is explained in the dialog, which stays open with what was typed."""
        try:
            self._keep()
        except InputError as error:
            self.problem.setText(error.message)
            self._form.setRowVisible(self.problem, True)
        else:
            super().accept()

    def _follow_name(self, name: str) -> None:
        self._ok.setEnabled(bool(name.strip()))
        self.everywhere.setEnabled(name.strip() != self._top.name)

    def _keep(self) -> None:
        depth, name = self.depth_box.checked_value(), " ".join(self.name.currentText().split())
        assert depth is not None
        project, old = self._bench.project, self._top
        well = project.well(self._well_id)
        if old not in well.tops:
            added = Top(name, depth, edited=True)
            self._edit(tr("Add the top {top}", top=name), with_top(well, None, added))
            return
        moved = old.moved_to(depth)
        well = with_top(well, old, moved)
        project = project.with_subject(well)
        if name != old.name and self.everywhere.isChecked():
            zone = next(scheme for scheme in project.schemes if scheme.id == TOPS).find(old.name)
            assert zone
            project = renamed_zone(project, zone.id, name)
        elif name != old.name:
            project = renamed_top(project, well, moved, name)
        self._edit(tr("Edit the top {top}", top=name), project)


def _other_wells_with(project: Project, well: Well, top: Top) -> int:
    """Without reading the wells from the project's file. Among their `zone_names`, the tops belong to no table."""
    name = same_form(top.name)
    tops = (dict(other.zone_names).get("", ()) for other in project.wells if other.id != well.id)
    return sum(name in map(same_form, names) for names in tops)
