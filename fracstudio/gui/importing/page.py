"""One file in the preview: what was understood, and the means to correct it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QTabBar, QVBoxLayout, QWidget

from fracstudio.analyses.importing import Entry
from fracstudio.analyses.importing.proposals import codes_in_effect
from fracstudio.formats.interpret.lengths import DEPTH_ASSUMED, LENGTHS
from fracstudio.formats.interpret.meaning import Meaning
from fracstudio.formats.options import Question
from fracstudio.formats.sheet import CodeMeaning
from fracstudio.gui.importing import columns, destinations, summary
from fracstudio.gui.importing.corrections import Corrections
from fracstudio.gui.importing.grid import Grid
from fracstudio.gui.widgets import button, label, literal, scrolling
from fracstudio.messages import joined, tr, trn
from fracstudio.model.project import Project

_NOTES_SHOWN = 200
_ADVICE = {
    "columns": tr("Say under Used as what the columns are."),
    "units": tr("Choose its unit below."),
    "depth_unit": tr("Choose its unit below."),
    "encoding": tr("Choose its encoding below."),
    "year": tr("Give the year of the first event below."),
}


class FilePage(QWidget):
    corrected = Signal(object)
    """With the `ReadOptions` to read the file again with."""
    marks_wanted = Signal()
    rerouted = Signal()
    """A well is to go elsewhere, or is left out."""

    def __init__(self, project: Project, entries: Sequence[Entry]) -> None:
        super().__init__()
        self._project, self._entries, self._entry = project, entries, entries[0]
        self._unit = ""
        self._codes: tuple[CodeMeaning, ...] = ()
        self.title, self.extent, self.problem = label(tone="heading"), label(tone="muted"), label(tone="warning")
        self.answers: list[QPushButton] = []
        self._answer_row = QHBoxLayout()
        self.mark = button(tr("Mark the columns…"), self.marks_wanted.emit)
        self.mark.setAutoDefault(False)
        self._answer_row.addWidget(self.mark)
        self._answer_row.addStretch()
        self.corrections = Corrections()
        self.corrections.corrected.connect(self.corrected)
        self.wells = Grid(destinations.HEADINGS, destinations.WIDTHS)
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.tabs.currentChanged.connect(self._show_sheet)
        self.columns = Grid(columns.HEADINGS, columns.WIDTHS)
        self.notes = label()
        self.notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.notes.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._notes_area = scrolling(self.notes)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.title, self.extent, self.problem):
            layout.addWidget(widget)
        layout.addLayout(self._answer_row)
        for each in (self.corrections, self.wells, self.tabs):
            layout.addWidget(each)
        layout.addWidget(self.columns, 100)
        layout.addWidget(self._notes_area)
        layout.addStretch(1)

    def show_entry(self, entry: Entry) -> None:
        sheet = self.tabs.currentIndex() if entry is self._entry else 0
        if entry is not self._entry:
            self.columns.scrollToTop()
        self._entry, reading = entry, entry.reading
        problem = reading.problem
        self.title.setText(
            reading.name if problem else tr("{file}:  {contents}", file=reading.name, contents=summary.contents(entry))
        )
        rows = destinations.Destinations(self, self._project, self._entries, entry, self.rerouted.emit)
        self._unit, self._codes = rows.borrowed_unit(), codes_in_effect(self._project, self._entries, entry)
        advice = _ADVICE.get(problem.option, "") if isinstance(problem, Question) and not problem.readings else ""
        self.extent.setText("" if problem else summary.extent(reading, self._unit))
        self.problem.setText(joined([summary.cause(reading), advice]))
        self.extent.setVisible(bool(self.extent.text()))
        self.problem.setVisible(bool(problem))
        self._show_answers()
        self.mark.setVisible(bool(reading.photos))
        self._show_destinations(rows)
        self._show_tabs(sheet)
        notes = [note for note in reading.imported.notes if not (self._unit and note is DEPTH_ASSUMED)]
        self._show_notes([*(code.note for code in self._codes), *notes])

    def _show_answers(self) -> None:
        """A button for each way in which an ambiguous file can be read, with what it would give."""
        while self.answers:
            self.answers[-1].hide()
            self.answers.pop().deleteLater()
        reading = self._entry.reading
        if not isinstance(question := reading.problem, Question):
            return
        for at, (value, outcome) in enumerate(question.readings.items()):
            options = replace(reading.options, **{question.option: value})  # type: ignore[arg-type]
            self.answers.append(answer := button(literal(outcome), partial(self.corrected.emit, options)))
            answer.setAutoDefault(False)
            self._answer_row.insertWidget(at, answer)

    def _show_destinations(self, rows: destinations.Destinations) -> None:
        self.wells.show_rows(rows.count, rows.row)
        self.wells.setVisible(rows.count > 0)
        shown = max((len(meaning.sheet.table.columns) for meaning in self._entry.reading.meanings), default=0)
        lines = min(rows.count, max(4.5, 13.5 - shown)) * self.wells.verticalHeader().defaultSectionSize()
        self.wells.setFixedHeight(int(lines) + self.wells.horizontalHeader().sizeHint().height() + 4)

    def _show_tabs(self, sheet: int) -> None:
        """With this sheet in front, or the first if the file no longer has so many."""
        meanings = self._entry.reading.meanings
        self.tabs.blockSignals(True)
        while self.tabs.count():
            self.tabs.removeTab(0)
        for meaning in meanings:
            self.tabs.addTab(literal(meaning.sheet.name))
        self.tabs.setCurrentIndex(sheet)
        self.tabs.blockSignals(False)
        self.tabs.setVisible(len(meanings) > 1)
        self._show_sheet(self.tabs.currentIndex())

    def _show_sheet(self, number: int) -> None:
        reading = self._entry.reading
        meaning = reading.meanings[number] if reading.meanings else None
        if meaning and self._unit:
            meaning = _with_lengths_in(meaning, self._unit)
        self.corrections.show_reading(reading, meaning, self._codes)
        self.columns.setVisible(meaning is not None)
        if meaning:
            rows = columns.Columns(meaning, reading.options, self.corrected.emit)
            self.columns.show_rows(len(meaning.sheet.table.columns), rows.row)

    def _show_notes(self, notes: Sequence[str]) -> None:
        lines, more = list(notes[:_NOTES_SHOWN]), len(notes) - _NOTES_SHOWN
        if more > 0:
            lines.append(trn("And {count:,} more note.", "And {count:,} more notes.", more))
        self.notes.setText(joined((joined(["•", line], "  ") for line in lines), "\n"))
        self._notes_area.setVisible(bool(notes))
        height = self.notes.heightForWidth(self.width() - 24)
        self._notes_area.setFixedHeight(min(max(height, 0) + 2, 6 * self.fontMetrics().lineSpacing()))


def _with_lengths_in(meaning: Meaning, unit: str) -> Meaning:
    table = meaning.sheet.table
    for role in LENGTHS:
        if (column := meaning.get(role)) and column.unit_assumed:
            table = table.with_column(replace(column, unit=unit))
    return replace(meaning, sheet=replace(meaning.sheet, table=table))
