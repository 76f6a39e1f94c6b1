"""The preview's controls for a whole file. Each shows what was understood, and only where it applies."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from fracstudio.formats.interpret.meaning import Meaning
from fracstudio.formats.interpret.table_kinds import TABLE_KINDS
from fracstudio.formats.options import AZIMUTHS, DATE_ORDERS, FIRST_YEAR, LAST_YEAR, Question, ReadOptions
from fracstudio.formats.reading import Reading
from fracstudio.formats.sheet import CodeMeaning
from fracstudio.gui.number_field import NumberField
from fracstudio.gui.widgets import fill_box, label
from fracstudio.kinds.images import REFERENCES, image_logs
from fracstudio.messages import tr
from fracstudio.model import units
from fracstudio.model.lithology import ambiguous_codes, rock_title
from fracstudio.model.picks import pick_tables

_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": tr("Chinese (GBK)"),
    "cp1252": tr("Western (1252)"),
    "cp1250": tr("Central European"),
    "cp1251": tr("Cyrillic (1251)"),
    "big5": tr("Chinese (Big5)"),
    "shift_jis": tr("Japanese"),
}
_ZONES = ("UTC", *(f"UTC{hours:+}" for hours in range(-11, 14) if hours))
_SIDES = {
    "": tr("Top or left"),
    "top": tr("Top edge"),
    "left": tr("Left"),
    "right": tr("Right"),
    "bottom": tr("Bottom"),
}
_TITLES = {
    "kind": tr("Holds"),
    "sheet": tr("Sheet"),
    "depth_unit": tr("Depth in"),
    "core_top": tr("Core starts at"),
    "image_from": tr("Images start at"),
    "z_positive": tr("Vertical grows"),
    "azimuth_is": tr("Azimuth is"),
    "date_order": tr("Dates"),
    "time_zone": tr("Time zone"),
    "year": tr("Year"),
    "decimal": tr("Decimal mark"),
    "encoding": tr("Encoding"),
}


class Corrections(QWidget):
    corrected = Signal(object)
    """With the new `ReadOptions`."""

    def __init__(self) -> None:
        super().__init__()
        self._options = ReadOptions()
        self.boxes = {name: QComboBox() for name in _TITLES if name != "year"}
        self.year = NumberField(low=FIRST_YEAR, high=LAST_YEAR, whole=True, blank=tr("Unknown"))
        self.year.edited.connect(partial(self._set, "year"))
        # The control of an ambiguous lithology code goes by the code itself.
        titles = _TITLES | {code: tr("{code} means", code=code) for code in ambiguous_codes()}
        self.boxes |= {code: QComboBox() for code in ambiguous_codes()}
        self._controls: dict[str, QWidget] = {**self.boxes, "year": self.year}
        self._labels = {name: label(title, "muted", wrap=False) for name, title in titles.items()}
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(2)
        for at, name in enumerate(titles):
            layout.addWidget(self._labels[name], 0, at)
            layout.addWidget(self._controls[name], 1, at)
            self._controls[name].setAccessibleName(titles[name])
        layout.setColumnStretch(len(titles), 1)
        for name, box in self.boxes.items():
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.activated.connect(partial(self._picked, name))

    def show_reading(self, reading: Reading, meaning: Meaning | None, codes: Sequence[CodeMeaning]) -> None:
        options = self._options = reading.options
        roles = meaning.roles if meaning else {}
        asked = reading.problem.option if isinstance(reading.problem, Question) else ""
        times = [meaning.get(role) for role in ("time", "date", "start")] if meaning else []
        spelled = any(c and c.is_text and not c.values[0][:4].isdigit() and len(c.values[0]) > 5 for c in times)
        orders = {"": tr("Automatic"), **DATE_ORDERS}
        sheets = {"": tr("All")} | {name: name for name in reading.sheets}
        kinds = {key: kind.title for key, kind in TABLE_KINDS.items()}
        encoding = re.sub("-sig$", "", reading.encoding.name).replace("ascii", "utf-8") or options.encoding
        unit = (
            next((well.depth_unit for well in reading.imported.wells), "") if reading.photos else _depth_unit(meaning)
        )
        self._offer("core_top", _SIDES, options.core_top, bool(reading.photos))
        images = [image for well in reading.imported.wells for image in image_logs(well)]
        references = {key.replace(" ", "-"): title for key, title in REFERENCES.items()}
        picks = [each for well in reading.imported.wells[:1] for each in pick_tables(well)]
        starts = [image.reference for image in images] + [each.apparent_from for each in picks if each.apparent_from]
        start = starts[0].replace(" ", "-") if starts else ""
        self._offer("image_from", references, start, bool(starts) or asked == "image_from")
        self._offer("kind", kinds, meaning.kind if meaning else "", bool(meaning))
        self._offer("sheet", sheets, options.sheet, len(reading.sheets) > 1)
        self._offer("depth_unit", {each: each for each in ("m", "ft", "km", "cm", "mm")}, unit or "", unit is not None)
        self._offer(
            "z_positive", {"down": tr("Down"), "up": tr("Up")}, meaning.z_positive if meaning else "", "z" in roles
        )
        self._offer("azimuth_is", AZIMUTHS, picks[0].azimuth_is if picks else "", bool(picks) or asked == "azimuth_is")
        self._offer("date_order", orders, options.date_order, spelled)
        zones = {"": tr("Automatic")} | {zone: zone for zone in _ZONES}
        self._offer("time_zone", zones, options.time_zone, any(times) or "hour" in roles)
        marks = {"": tr("Automatic"), "point": tr("Point"), "comma": tr("Comma")}
        self._offer("decimal", marks, options.decimal, bool(options.decimal or (meaning and meaning.sheet.commas)))
        self._offer("encoding", _ENCODINGS, encoding, bool(encoding or asked == "encoding"))
        in_use = {each.code: each.meaning for each in codes}
        for code, rocks in ambiguous_codes().items():
            self._offer(code, {rock: rock_title(rock) for rock in rocks}, in_use.get(code, ""), code in in_use)
        self.year.set_value(options.year)
        self._reveal("year", "day" in roles and "year" not in roles and "date" not in roles)

    def _offer(self, name: str, choices: Mapping[str, str], current: str, applies: bool) -> None:
        unlisted = {} if current in choices else {current: current or tr("Unknown")}
        fill_box(self.boxes[name], {**unlisted, **choices}, current)
        self._reveal(name, applies)

    def _reveal(self, name: str, shown: bool) -> None:
        self._labels[name].setVisible(shown)
        self._controls[name].setVisible(shown)

    def _picked(self, name: str, _index: int) -> None:
        value = self.boxes[name].currentData()
        if name in _TITLES:
            self._set(name, value)
        else:
            self._set("codes", {**self._options.codes, name: value})

    def _set(self, name: str, value: object) -> None:
        self.corrected.emit(replace(self._options, **{name: value}))  # type: ignore[arg-type]


def _depth_unit(meaning: Meaning | None) -> str | None:
    """The unit that depths were read in; None if the table has none."""
    column = next(filter(None, map(meaning.get, ("depth", "top", "z"))), None) if meaning else None
    return None if column is None else units.usual_spelling(column.unit) or column.unit
