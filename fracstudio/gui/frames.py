"""The dialogs that say where a well or a catalog lies."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, starmap

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QHBoxLayout, QLineEdit, QMessageBox

from fracstudio.analyses import frames
from fracstudio.errors import InputError
from fracstudio.formatting import length
from fracstudio.gui import dialogs
from fracstudio.gui.number_field import NumberField
from fracstudio.gui.widgets import NarrowBox, button, label, set_tone, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import joined, tr
from fracstudio.model.catalog import Catalog
from fracstudio.model.coordinates import east_north, projected, utm_zone
from fracstudio.model.frame import Frame
from fracstudio.model.project import Project
from fracstudio.model.subject import Subject
from fracstudio.model.well import Well

DATUMS = {"": "", "KB": tr("KB"), "ground level": tr("ground level"), "sea level": tr("sea level")}
"""The title of each name that a frame stores. The user may type any other."""

_MOST_PAIRS = 12
"""Wells and catalogs are compared at each key press, so only this many pairs are."""


def edit_frame(bench: Workbench, subject_id: str) -> None:
    """Ask for a well's or a catalog's CRS, origin, datum and elevation."""
    if subject := bench.project.find(subject_id):
        _open(bench, FrameDialog(bench, subject))


def place_well(bench: Workbench, well_id: str, catalog_id: str) -> None:
    """Bring a well among a catalog's events: by one confirmation if their numbers seem to have one zero."""
    project = bench.project
    well, catalog = project.well(well_id), project.catalog(catalog_id)

    def then_the_catalog() -> None:
        """If the well's frame is now whole and it is still not placed, the catalog's is what lacks."""
        now = bench.project.well(well_id)
        if None not in (now.frame.east, now.frame.elevation) and frames.unplaced(
            now, bench.project.catalog(catalog_id)
        ):
            edit_frame(bench, catalog_id)

    def enter_frames() -> None:
        dialog = FrameDialog(bench, project.well(well_id))
        dialog.accepted.connect(then_the_catalog)
        _open(bench, dialog)

    if (proposal := frames.on_same_grid(project, well, catalog)) is None:
        enter_frames()
        return
    well, catalog, gap = proposal
    question = tr(
        "Are {well} and {catalog} on the same grid, with depths from the same datum?",
        well=well.name,
        catalog=catalog.name,
    )
    box = QMessageBox(QMessageBox.Icon.Question, tr("Place the well"), question, parent=bench)
    box.addButton(QMessageBox.StandardButton.Cancel).setText(tr("Cancel"))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(tr("If so, the well passes {gap} from the middle of the events.", gap=_roughly(gap)))
    same = box.addButton(tr("Yes, the same"), QMessageBox.ButtonRole.AcceptRole)
    other = box.addButton(tr("No, let me enter them…"), QMessageBox.ButtonRole.NoRole)
    box.setDefaultButton(same)

    def placed(now: Project) -> Project:
        now = now.with_subject(now.well(well_id).with_frame(well.frame))
        return now.with_subject(now.catalog(catalog_id).with_frame(catalog.frame))

    same.clicked.connect(lambda: bench.document.edit(tr("Place {name}", name=well.name), placed))
    other.clicked.connect(enter_frames)
    _open(bench, box)


class FrameDialog(QDialog):
    def __init__(self, bench: Workbench, subject: Subject) -> None:
        super().__init__(bench)
        self.setWindowTitle(tr("Position of {name}", name=subject.name))
        self._bench, self._subject, self._zone = bench, subject, ""
        self.crs = QLineEdit(placeholderText=tr("the site's own grid"))
        self.crs.setToolTip(tip(tr("A map projection: a code such as EPSG:32631, or a PROJ string.")))
        self.east, self.north, self.elevation = (NumberField(unit="m", blank=tr("not known")) for _ in range(3))
        self.latitude = NumberField(unit="°", low=-90, high=90, blank=tr("latitude"))
        self.longitude = NumberField(unit="°", low=-360, high=360, blank=tr("longitude"))
        self._datums = dict(DATUMS)
        self.datum = QComboBox(editable=True)
        self.datum.addItems(list(DATUMS.values()))
        self.datum.setToolTip(tip(tr("What depth 0 is. A well and a catalog with the same datum need no elevation.")))
        self.finding = label(tone="muted")
        self.buttons = dialogs.ok_and_cancel(self)
        self._lay_out()
        self._show(subject.frame)
        for box in (self.crs, self.east, self.north, self.elevation):
            box.textChanged.connect(self._check)
        self.datum.currentTextChanged.connect(self._check)
        for box in (self.latitude, self.longitude):
            box.setToolTip(tip(tr("WGS 84 decimal degrees; south and west are negative. Fills in the boxes above.")))
            box.textEdited.connect(self._use_degrees)
        self._check()

    def frame(self) -> Frame:
        """What the boxes say. Raises `InputError` if that is not a frame."""
        if crs := self.crs.text().strip():
            projected(crs)
        east, north = _typed(self.east, tr("East")), _typed(self.north, tr("North"))
        if (east is None) != (north is None):
            raise InputError(tr("Give both east and north, or neither."))
        typed = self.datum.currentText().strip()
        datum = next((name for name, title in self._datums.items() if title == typed), typed)
        elevation = _typed(self.elevation, tr("Elevation"))
        return replace(self._subject.frame, crs=crs, east=east, north=north, datum=datum, elevation=elevation)

    def accept(self) -> None:
        if subject := self._bench.project.find(self._subject.id):
            self._bench.document.edit(tr("Place {name}", name=subject.name), subject.with_frame(self.frame()))
        super().accept()

    def _lay_out(self) -> None:
        question = [
            tr("Where do its x = 0 and y = 0 lie?"),
            tr("For a survey, that is the wellhead.") if isinstance(self._subject, Well) else "",
            tr("For map coordinates, enter 0 and 0."),
        ]
        degrees = QHBoxLayout()
        degrees.addWidget(self.latitude)
        degrees.addWidget(self.longitude)
        form = QFormLayout(self)
        form.addRow(label(joined(question)))
        form.addRow(tr("CRS"), self.crs)
        form.addRow(tr("Origin, east"), self.east)
        form.addRow(tr("Origin, north"), self.north)
        form.addRow(tr("or latitude, longitude"), degrees)
        form.addRow(tr("Depth datum"), self.datum)
        form.addRow(tr("Its elevation above sea level"), self.elevation)
        if others := [each for each in self._bench.project.subjects if each.id != self._subject.id]:
            choice = NarrowBox(16)
            others.sort(key=lambda each: type(each) is type(self._subject))
            choice.addItems([each.name for each in others])
            copy = button(tr("Copy"), lambda: self._show(others[choice.currentIndex()].frame))
            copy.setAutoDefault(False)
            row = QHBoxLayout()
            row.addWidget(choice, 1)
            row.addWidget(copy)
            form.addRow(tr("Take all from"), row)
        self.finding.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self.finding.setAlignment(Qt.AlignmentFlag.AlignTop)
        form.addRow(self.finding)
        form.addRow(self.buttons)
        self.setMinimumWidth(500)

    def _show(self, frame: Frame) -> None:
        self.crs.setText(frame.crs)
        self.crs.setCursorPosition(0)
        self.datum.setCurrentText(self._datums.setdefault(frame.datum, frame.datum))
        for box, value in ((self.east, frame.east), (self.north, frame.north), (self.elevation, frame.elevation)):
            box.set_value(value)

    def _use_degrees(self) -> None:
        try:
            latitude, longitude = _typed(self.latitude, tr("Latitude")), _typed(self.longitude, tr("Longitude"))
        except InputError as error:
            self._say(error.message, usable=False)
            return
        if latitude is None and longitude is None:
            self._check()
            return
        if latitude is None or longitude is None:
            self._say(tr("Enter latitude and longitude in decimal degrees."), usable=False)
            return
        if self.crs.text().strip() in ("", self._zone):  # a zone chosen from half-typed degrees is chosen again
            self._zone = utm_zone(latitude, longitude)
            self.crs.setText(self._zone)
        try:
            east, north = east_north(latitude, longitude, self.crs.text().strip())
        except InputError as error:
            self._say(error.message, usable=False)
            return
        self.east.set_value(round(east, 3))
        self.north.set_value(round(north, 3))
        self._check()

    def _check(self) -> None:
        try:
            subject = replace(self._subject, frame=self.frame())
            lines = list(_findings(self._bench.project, subject))
        except InputError as error:
            self._say(error.message, usable=False)
        else:
            self._say(joined(lines, "\n"), usable=True)

    def _say(self, text: str, usable: bool) -> None:
        self.finding.setText(text)
        set_tone(self.finding, "muted" if usable else "warning")
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(usable)


def _findings(project: Project, subject: Subject) -> Iterator[str]:
    """What the frame leads to, so that a wrong figure shows before it is kept."""
    if subject.frame.crs and (name := projected(subject.frame.crs).name) != "unknown":
        yield name
    wells = [subject] if isinstance(subject, Well) else project.wells
    catalogs = [subject] if isinstance(subject, Catalog) else project.catalogs
    pairs = islice(((well, catalog) for catalog in catalogs for well in wells if well.path), _MOST_PAIRS)
    yield from (text for _, text in sorted(starmap(_passing, pairs))[:3])


def _passing(well: Well, catalog: Catalog) -> tuple[float, str]:
    """How near the well comes, to put the nearest first, and that in words."""
    if (path := frames.path_in(well, catalog)) is None:
        return math.inf, frames.unplaced(well, catalog)
    gap = frames.gap_to_events(path, catalog)
    return gap, tr(
        "{well} passes {gap} from the middle of {catalog}.", well=well.name, gap=_roughly(gap), catalog=catalog.name
    )


def _open(bench: Workbench, dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    bench.document.replaced.connect(dialog.reject)
    dialog.open()


def _typed(field: NumberField, name: str) -> float | None:
    try:
        return field.typed_value()
    except InputError as error:
        raise InputError(tr("{setting}: {cause}", setting=name, cause=error.message)) from None


def _roughly(metres: float) -> str:
    return length(round(metres, 3), digits=2)
