"""What a well, catalog or part of one is, and the corrections that it allows."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QHBoxLayout, QLineEdit, QWidget

from fracstudio.analyses import corrections
from fracstudio.analyses.result_pages import how_made
from fracstudio.analyses.zone_edits import renamed_zone
from fracstudio.gui import dialogs
from fracstudio.gui.number_field import NumberField
from fracstudio.gui.panels.parts import item_of
from fracstudio.gui.panels.stale_notice import StaleNotice
from fracstudio.gui.selection import Part
from fracstudio.gui.table_view import TableView
from fracstudio.gui.widgets import NarrowBox, button, label, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.kinds.handler import source_fact
from fracstudio.kinds.images import REFERENCES
from fracstudio.kinds.items import Item, replaced
from fracstudio.lengths import Length
from fracstudio.messages import shortened, tr, trn
from fracstudio.model import units
from fracstudio.model.catalog import Catalog
from fracstudio.model.families import UNKNOWN, families
from fracstudio.model.given_names import name_title
from fracstudio.model.images import CorePhotos, ImageLog
from fracstudio.model.lithology import rock_title
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.results import Result, SavedModel
from fracstudio.model.subject import Subject
from fracstudio.model.table import Column, Table
from fracstudio.model.well import Well

MOST_COLUMNS, MOST_FACTS = 30, 40
LONGEST_TEXT = 600
NAME_EMS = 6
BEFORE_LAST_UNIT = re.compile(r"(?<=\d) (?=\S+$)")
"""A line that broke here would leave the unit alone on the next."""
HEADINGS = {
    "depth": tr("Depth"),
    "original_depth": tr("Depth before matching"),
    "top": tr("Top"),
    "base": tr("Base"),
    "row": tr("Row"),
    "formation": tr("Formation"),
    "lithology": tr("Lithology"),
    "md": tr("MD"),
    "east": tr("East"),
    "north": tr("North"),
    "tvd": tr("TVD"),
    "original_top": tr("Depth before matching"),
    "file": tr("File"),
}
"""For the columns that files of results name in English."""
VALUE_TITLES: dict[str, Callable[[str], str]] = {"type": name_title, "lithology": rock_title}
Change = Callable[[str], Subject | Project]


class PropertySheet(QWidget):
    def __init__(self, bench: Workbench, subject: Subject, part: Part | None) -> None:
        super().__init__()
        self._bench = bench
        self._rows = QFormLayout(self)
        self._rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        kind, name, result_key = part or Part("")
        model = next((each for each in bench.project.models if (kind, name) == ("models", each.name)), None)
        result, item = subject.result(result_key) if result_key else None, item_of(subject, part) if part else None
        if model:
            self._model(model)
        elif item and isinstance(subject, Well):
            self._item(subject, item)
        elif not result:
            self._subject(subject)
        if result:
            self._recipe(result)

    def _model(self, model: SavedModel) -> None:
        self._heading(shortened(model.name))
        self._fact(tr("Trained on"), trn("{count:,} row", "{count:,} rows", model.training.rows))
        self._rows.addRow(TableView(self._bench, model.training))

    def _recipe(self, result: Result) -> None:
        self._heading(tr("Made by {result}", result=result.title) if self._rows.rowCount() else result.title)
        self._rows.addRow(notice := StaleNotice(self._bench))
        notice.follow(result)
        if table := how_made(self._bench.project, result):
            for row in range(table.rows):
                self._fact(*(column.cell(row) for column in table.columns))

    def _subject(self, subject: Subject) -> None:
        name = QLineEdit(subject.name)
        name.setObjectName("name")
        name.setCursorPosition(0)
        name.editingFinished.connect(lambda: self._rename(subject, name.text()))
        self._rows.addRow(tr("Name"), name)
        self._fact(*source_fact(subject.source))
        if isinstance(subject, Well):
            self._well(subject)
        elif isinstance(subject, Catalog):
            self._fact(tr("Events"), tr("{used:,} of {rows:,} rows", used=subject.size, rows=subject.source_count))
            for axis, values in zip((tr("East"), tr("North"), tr("Up")), subject.xyz.T, strict=True):
                self._fact(axis, _span(values, "m"))
        self._rows.addRow(button(tr("Coordinates and datum…"), partial(self._edit_frame, subject.id)))
        for note in subject.notes[:MOST_FACTS]:
            self._rows.addRow(label(note, "muted"))

    def _well(self, well: Well) -> None:
        ends = [
            end for curve in well.imported_curves if curve.count for end in (curve.coverage.top, curve.coverage.base)
        ]
        self._fact(tr("Logged"), _span(np.array(ends), well.depth_unit))
        choices = {unit: unit for unit in ("m", "ft", well.depth_unit)}
        correct = partial(corrections.with_depth_unit, well)
        box = self._choice("depth unit", choices, well.depth_unit, tr("Correct the depth unit"), correct)
        box.setToolTip(tip(tr("Corrects a file that names the wrong unit. The numbers stay as they are.")))
        self._rows.addRow(tr("Depth unit"), box)
        self._zones(well)

    def _zones(self, well: Well) -> None:
        ranked = self._bench.project.ranked_schemes
        if len(ranked) > 1:
            titles = {scheme.id: scheme.title for scheme in self._bench.project.schemes}
            box = self._choice(
                "zoning",
                titles,
                ranked[0].id,
                tr("Choose the zones"),
                lambda id: replace(self._bench.project, zoning=id),
            )
            box.setToolTip(tip(tr("The zones that every analysis works by, in all the wells that have them.")))
            self._rows.addRow(tr("Field's zones"), box)
        if names := {span.zone.id: span.zone.name for span in self._bench.project.zones_of(well)}:
            zones, row = _box("zone", names), QHBoxLayout()
            rename = button(tr("Rename…"), lambda: self._rename_zone(zones.currentData(), names[zones.currentData()]))
            rename.setObjectName("rename zone")
            row.addWidget(zones, 1)
            row.addWidget(rename)
            self._rows.addRow(tr("Zone"), row)

    def _item(self, well: Well, item: Item) -> None:
        about, data = item.describe(well), item.data
        self._heading(tr("{item} in {well}", item=shortened(about.title), well=shortened(well.name)))
        if isinstance(data, Curve):
            self._curve(well, item, data)
        elif isinstance(data, ImageLog):
            self._image_log(partial(replaced, well, item), data)
        elif isinstance(data, CorePhotos):
            self._photographs(partial(replaced, well, item), data, well.depth_unit)
        for name, text in about.facts[:MOST_FACTS]:
            self._fact(name, text)
        if item.handler.grid(data) is None and not isinstance(data, ImageLog):
            table = item.table(well)
            columns = tuple(_for_screen(column) for column in table.columns if column.name != "well")
            self._rows.addRow(TableView(self._bench, Table(columns, title=about.title)))
        if not item.result and isinstance(own := getattr(data, "table", None), Table):
            for column in (column for column in own.columns[:MOST_COLUMNS] if not column.is_text):
                self._heading(shortened(column.name))
                self._corrections(column, lambda new: replaced(well, item, replace(data, table=own.with_column(new))))

    def _curve(self, well: Well, item: Item, curve: Curve) -> None:
        if curve.description not in ("", curve.kind.title):
            self._rows.addRow(label(shortened(curve.description, LONGEST_TEXT), "muted"))
        if not curve.is_computed:
            self._corrections(curve, partial(replaced, well, item))
        elif curve.family:
            self._fact(tr("Family"), curve.kind.title)
        alike = [each for each in well.curves if each.family == curve.family and not each.is_text and each.count]
        if curve.family and curve in alike and len(alike) > 1:
            self._preference(well, curve)

    def _image_log(self, put: Callable[[ImageLog], Well], image: ImageLog) -> None:
        def oriented(reference: Any) -> Well:
            return put(replace(image, reference=reference, reference_assumed=False))

        edit = tr("Orient the image log")
        box = self._choice("reference", dict(REFERENCES.items()), image.reference, edit, oriented)
        self._rows.addRow(tr("Starts at (assumed)") if image.reference_assumed else tr("Starts at"), box)
        angle = NumberField(low=-360, high=360)
        angle.set_value(image.first_angle)
        angle.edited.connect(lambda value: self._edit(edit, lambda: put(replace(image, first_angle=value or 0.0))))
        angle.setToolTip(tip(tr("Where the first sector begins, clockwise as one looks down the hole.")))
        self._rows.addRow(tr("First sector at (°)"), angle)
        shades = {"low": tr("Low values"), "high": tr("High values")}
        current, edit_shades = "high" if image.dark_is_high else "low", tr("Reverse the image's shades")
        box = self._choice(
            "dark", shades, current, edit_shades, lambda key: put(replace(image, dark_is_high=key == "high"))
        )
        self._rows.addRow(tr("Dark for"), box)

    def _photographs(self, put: Callable[[CorePhotos], Well], photos: CorePhotos, unit: str) -> None:
        shift, edit = NumberField(unit=unit), tr("Shift the photographs")
        shift.setObjectName("shift")
        shift.set_value(photos.shift)
        shift.edited.connect(lambda value: self._edit(edit, lambda: put(replace(photos, shift=value or 0.0))))
        shift.setToolTip(tip(tr("Moves them all down, beyond the shift that depth matching gives each core run.")))
        self._rows.addRow(tr("Shift"), shift)

    def _preference(self, well: Well, curve: Curve) -> None:
        preferred = well.preferred_curve(curve.family)
        box = QCheckBox(tr("Preferred curve of its family"))
        box.setObjectName("preferred")
        box.setChecked(preferred is curve)
        box.setEnabled(preferred is not curve or well.preferred.get(curve.family) == curve.id)
        box.setToolTip(tip(tr("Analyses use the preferred curve of a family unless their settings name another.")))
        automatic = replace(well, preferred={key: id for key, id in well.preferred.items() if key != curve.family})
        box.clicked.connect(
            lambda on: self._edit(tr("Choose the preferred curve"), lambda: well.preferring(curve) if on else automatic)
        )
        self._rows.addRow(box)
        if preferred and preferred is not curve:
            self._fact(tr("Preferred now"), preferred.name)

    def _corrections(self, column: corrections.C, put: Callable[[corrections.C], Subject]) -> None:
        def corrected(new: corrections.C) -> Subject:
            return put(new).noting("family or unit")

        titles = {"": UNKNOWN.title} | {key: family.title for key, family in families().items()}
        box = self._choice(
            "family",
            titles,
            column.family,
            tr("Correct the family"),
            lambda key: corrected(corrections.with_family(column, key)),
        )
        self._rows.addRow(tr("Family"), box)
        known = {unit: unit for unit in (column.unit, *units.alternatives(column.kind.unit or column.unit))}
        box = self._choice(
            "unit",
            known,
            column.unit,
            tr("Correct the unit"),
            lambda unit: corrected(corrections.with_unit(column, unit)),
        )
        box.setToolTip(tip(tr("Says which unit the values are in. The numbers stay as they are.")))
        self._rows.addRow(tr("Unit (assumed)") if column.unit_assumed else tr("Unit"), box)

    def _choice(self, key: str, options: Mapping[str, str], current: str, edit: str, change: Change) -> QComboBox:
        box = _box(key, options)
        box.setCurrentIndex(box.findData(current))
        box.activated.connect(lambda: self._edit(edit, lambda: change(box.currentData())))
        return box

    def _rename(self, subject: Subject, name: str) -> None:
        if name != subject.name:
            self._edit(tr("Rename"), lambda: corrections.renamed(self._bench.project, subject, name))

    def _rename_zone(self, zone_id: str, old: str) -> None:
        """This sheet may be replaced while the question stands, so only the window is used after it."""
        bench, title = self._bench, tr("Rename a zone")
        name = dialogs.ask_text(bench, title, tr("Its name in every well. It keeps its parameters."), old)
        if name is not None and name != old:
            bench.attempt(lambda: bench.document.edit(title, renamed_zone(bench.project, zone_id, name)))

    def _edit(self, text: str, change: Callable[[], Subject | Project]) -> None:
        if self.isVisible():  # a sheet that was replaced still hears that it lost the focus
            self._bench.attempt(lambda: self._bench.document.edit(text, change()))

    def _edit_frame(self, subject_id: str) -> None:
        from fracstudio.gui.frames import edit_frame

        edit_frame(self._bench, subject_id)

    def _heading(self, text: str) -> None:
        self._rows.addRow(label(text, "heading"))

    def _fact(self, name: str, value: str) -> None:
        if value:
            heading = label(shortened(name), "muted")
            heading.setFixedWidth(NAME_EMS * self.fontMetrics().height())  # so that the values have the room
            heading.setAlignment(Qt.AlignmentFlag.AlignTop)
            text = label(BEFORE_LAST_UNIT.sub("\N{NO-BREAK SPACE}", shortened(value, LONGEST_TEXT)))
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
            self._rows.addRow(heading, text)


def _for_screen(column: Column) -> Column:
    """With its heading, and any usual rocks or types of picks, in the user's language."""
    if column.is_text and (title_of := VALUE_TITLES.get(column.name)):
        column = replace(column, values=np.array([title_of(name) for name in column.values], dtype=object))
    return replace(column, title=column.title or HEADINGS.get(column.name, ""))


def _box(key: str, options: Mapping[str, str]) -> QComboBox:
    box = NarrowBox()
    box.setObjectName(key)
    for value, text in options.items():
        box.addItem(shortened(text), value)
    return box


def _span(values: np.ndarray, unit: str) -> str:
    if not len(values):
        return ""
    return tr(
        "{low:,.1f} to {high:,.1f}", low=Length(float(values.min()), unit), high=Length(float(values.max()), unit)
    )
