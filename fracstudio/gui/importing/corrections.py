"""The preview's controls for a whole file. Each shows what was understood, and only where it applies."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QSpinBox, QWidget

from fracstudio.formats.interpret.meaning import Meaning
from fracstudio.formats.options import KINDS, Question, ReadOptions
from fracstudio.formats.reading import Reading
from fracstudio.gui.widgets import label
from fracstudio.model import units

_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "Chinese (GBK)",
    "cp1252": "Western (1252)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic (1251)",
    "big5": "Chinese (Big5)",
    "shift_jis": "Japanese",
}
_TITLES = {
    "kind": "Holds",
    "sheet": "Sheet",
    "depth_unit": "Depth in",
    "z_positive": "Vertical grows",
    "date_order": "Dates",
    "year": "Year",
    "decimal": "Decimal mark",
    "encoding": "Encoding",
}


def encoding_title(encoding: str) -> str:
    return _ENCODINGS.get(encoding.removesuffix("-sig").replace("ascii", "utf-8"), encoding.upper())


class Corrections(QWidget):
    corrected = Signal(object)
    """With the new `ReadOptions`."""

    def __init__(self) -> None:
        super().__init__()
        self._options = ReadOptions()
        self.boxes = {name: QComboBox() for name in _TITLES if name != "year"}
        self.year = QSpinBox(minimum=1969, maximum=2100)
        self.year.setSpecialValueText("Unknown")
        self.year.setKeyboardTracking(False)
        self.year.valueChanged.connect(lambda year: self._set("year", year if year > 1969 else None))
        self._controls: dict[str, QWidget] = {**self.boxes, "year": self.year}
        self._labels = {name: label(title, "muted", wrap=False) for name, title in _TITLES.items()}
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(2)
        for at, name in enumerate(_TITLES):
            layout.addWidget(self._labels[name], 0, at)
            layout.addWidget(self._controls[name], 1, at)
            self._controls[name].setAccessibleName(_TITLES[name])
        layout.setColumnStretch(len(_TITLES), 1)
        for name, box in self.boxes.items():
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.activated.connect(partial(self._picked, name))

    def show_reading(self, reading: Reading, meaning: Meaning | None) -> None:
        options = self._options = reading.options
        roles = meaning.roles if meaning else {}
        asked = reading.problem.option if isinstance(reading.problem, Question) else ""
        times = [meaning.get(role) for role in ("time", "date", "start")] if meaning else []
        spelled = any(c and c.is_text and not c.values[0][:4].isdigit() and len(c.values[0]) > 5 for c in times)
        orders = {"": "Automatic", "dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}
        sheets = {"": "All"} | {name: name for name in reading.sheets}
        encodings = {reading.encoding: encoding_title(reading.encoding) or "In doubt"}
        encodings |= {key: title for key, title in _ENCODINGS.items() if title not in encodings.values()}
        unit = _depth_unit(meaning)
        self._offer("kind", KINDS, meaning.kind if meaning else "", bool(meaning))
        self._offer("sheet", sheets, options.sheet, len(reading.sheets) > 1)
        self._offer("depth_unit", {each: each for each in ("m", "ft", "km", "cm", "mm")}, unit or "", unit is not None)
        self._offer("z_positive", {"down": "Down", "up": "Up"}, meaning.z_positive if meaning else "", "z" in roles)
        self._offer("date_order", orders, options.date_order, spelled)
        marks = {"": "Automatic", "point": "Point", "comma": "Comma"}
        self._offer("decimal", marks, options.decimal, bool(options.decimal or (meaning and meaning.sheet.commas)))
        self._offer(
            "encoding", encodings, reading.encoding, bool(reading.encoding or options.encoding or asked == "encoding")
        )
        self.year.blockSignals(True)
        self.year.setValue(options.year or 0)
        self.year.blockSignals(False)
        self._reveal("year", "day" in roles and "year" not in roles and "date" not in roles)

    def _offer(self, name: str, choices: Mapping[str, str], current: str, applies: bool) -> None:
        box = self.boxes[name]
        box.clear()
        for value, title in ({} if current in choices else {current: current or "Unknown"}).items():
            box.addItem(title, value)
        for value, title in choices.items():
            box.addItem(title, value)
        box.setCurrentIndex(box.findData(current))
        self._reveal(name, applies)

    def _reveal(self, name: str, shown: bool) -> None:
        self._labels[name].setVisible(shown)
        self._controls[name].setVisible(shown)

    def _picked(self, name: str, _index: int) -> None:
        self._set(name, self.boxes[name].currentData())

    def _set(self, name: str, value: object) -> None:
        self.corrected.emit(replace(self._options, **{name: value}))  # type: ignore[arg-type]


def _depth_unit(meaning: Meaning | None) -> str | None:
    """The unit that depths were read in; None if the table has none."""
    column = next(filter(None, map(meaning.get, ("depth", "top", "z"))), None) if meaning else None
    return None if column is None else units.usual_spelling(column.unit) or column.unit
