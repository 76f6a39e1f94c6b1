"""The import preview: the list of files, the page of one, and the Import button."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QSplitter, QTreeWidget, QTreeWidgetItem, QVBoxLayout

from fracstudio.analyses.importing import Entry
from fracstudio.analyses.importing.entries import read_again
from fracstudio.analyses.importing.proposals import propose_wells, take_back_matched
from fracstudio.file_names import readable
from fracstudio.formats.options import Question
from fracstudio.formats.reading import Reading, ReadOptions
from fracstudio.gui.importing import summary
from fracstudio.gui.importing.page import FilePage
from fracstudio.gui.jobs import Job
from fracstudio.gui.widgets import button, label, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import joined, tr, trn
from fracstudio.plots import theme


class Preview(QDialog):
    """Corrections change the entries in place. Accepting means that the ready ones are to be imported."""

    def __init__(self, bench: Workbench, entries: Sequence[Entry]) -> None:
        super().__init__(bench)
        self.setWindowTitle(tr("Import"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bench, self.entries = bench, entries
        self._rereading: Job | None = None
        self.files = QTreeWidget()
        self.files.setRootIsDecorated(False)
        self.files.setUniformRowHeights(True)
        self.files.setHeaderLabels([tr("File"), tr("Holds")])
        self.files.setColumnWidth(0, 175)
        self.files.addTopLevelItems([QTreeWidgetItem([entry.reading.name]) for entry in entries])
        self.page = FilePage(bench.project, entries)
        self.tally = label(tone="muted", wrap=False)
        self.spread = button("", self._correct_similar)
        self.accepter = button(tr("Import"), self.accept, primary=True)
        self._lay_out()
        self.files.setCurrentItem(
            self._item(next((at for at, e in enumerate(entries) if is_correctable(e) and not e.ready), 0))
        )
        self._refresh()
        self.files.currentItemChanged.connect(self._show_current)
        self.files.itemChanged.connect(self._ticked)
        self.page.corrected.connect(lambda options: self._reread([self.current], options))
        self.page.marks_wanted.connect(self._mark_columns)
        self.page.rerouted.connect(self._refresh)
        bench.jobs.ended.connect(self._job_ended)
        bench.document.replaced.connect(self.reject)
        self.finished.connect(self._stop_reading)

    @property
    def current(self) -> Entry:
        return self.entries[self.files.currentIndex().row()]

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_current()
        (self.files if len(self.entries) > 1 else self.accepter).setFocus()

    def _lay_out(self) -> None:
        several = len(self.entries) > 1
        splitter = QSplitter(childrenCollapsible=False, handleWidth=12)
        splitter.addWidget(self.files)
        splitter.addWidget(self.page)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([350, 800])
        self.files.setVisible(several)
        footer = QHBoxLayout()
        footer.addWidget(self.tally, 1)
        for each in (self.spread, button(tr("Cancel"), self.reject), self.accepter):
            each.setAutoDefault(False)
            footer.addWidget(each)
        self.accepter.setDefault(True)
        layout = QVBoxLayout(self)
        layout.addWidget(splitter, 1)
        layout.addLayout(footer)
        room = self.screen().availableSize()
        self.resize(min(1200 if several else 840, room.width() - 40), min(620, room.height() - 80))

    def _item(self, row: int) -> QTreeWidgetItem:
        item = self.files.topLevelItem(row)
        assert item is not None
        return item

    def _refresh(self) -> None:
        self.files.blockSignals(True)
        colors = theme.current()
        for row, entry in enumerate(self.entries):
            item, reading = self._item(row), entry.reading
            text = summary.cause(reading) if reading.problem else summary.contents(entry)
            item.setText(1, text)
            item.setToolTip(0, tip(readable(str(reading.path))))
            item.setToolTip(1, tip(text))
            item.setForeground(1, QColor(colors.warning if reading.problem else colors.muted))
            item.setCheckState(0, Qt.CheckState.Checked if entry.ready else Qt.CheckState.Unchecked)
            tickable = Qt.ItemFlag.ItemIsUserCheckable
            item.setFlags(item.flags() & ~tickable if reading.problem else item.flags() | tickable)
        self.files.blockSignals(False)
        self._show_current()

    def _show_current(self) -> None:
        self.page.show_entry(self.current)
        self._show_tally()

    def _show_tally(self) -> None:
        ready = sum(entry.ready for entry in self.entries)
        stuck = [entry for entry in self.entries if entry.reading.problem]
        asking = sum(map(is_correctable, stuck))
        unreadable = len(stuck) - asking
        parts = [
            trn("{count:,} ready", "{count:,} ready", ready) if ready else "",
            trn("{count:,} with a question", "{count:,} with a question", asking) if asking else "",
            trn("{count:,} unreadable", "{count:,} unreadable", unreadable) if unreadable else "",
        ]
        tally = joined(parts, ", ")
        several = len(self.entries) > 1
        self.tally.setText(tr("Reading…") if self._rereading else tally if several else "")
        self.accepter.setText(
            trn("Import {count:,} file", "Import {count:,} files", ready) if several else tr("Import")
        )
        self.accepter.setEnabled(ready > 0 and not self._rereading)
        self.page.setEnabled(not self._rereading)
        similar = len(self._similar())
        self.spread.setText(
            trn("Correct {count:,} similar file alike", "Correct {count:,} similar files alike", similar)
        )
        self.spread.setVisible(similar > 0 and not self._rereading)

    def _ticked(self, item: QTreeWidgetItem) -> None:
        self.entries[self.files.indexOfTopLevelItem(item)].wanted = item.checkState(0) == Qt.CheckState.Checked
        self._show_current()

    def _similar(self) -> list[Entry]:
        """The uncorrected files with the current one's columns, or with the question that it has had answered."""
        reading = self.current.reading
        if reading.options == ReadOptions() or reading.problem:
            return []

        def alike(other: Reading) -> bool:
            if reading.photos or other.photos:
                is_box = bool(other.options.box or other.problem)
                return bool(reading.photos and other.photos) and is_box == bool(reading.options.box)
            if isinstance(other.problem, Question) and other.problem.readings:
                return bool(getattr(reading.options, other.problem.option))
            # In another encoding, the same columns may have other names.
            if reading.options == ReadOptions(encoding=reading.encoding.name):
                return other.encoding.detected == reading.encoding.detected
            return _names(other) == _names(reading)

        return [e for e in self.entries if e.reading.options != reading.options and alike(e.reading)]

    def _mark_columns(self) -> None:
        from fracstudio.gui.importing.box_marks import BoxMarks

        entry = self.current
        marks = BoxMarks(self._bench, self, entry.reading)
        marks.accepted.connect(lambda: self._reread([entry], replace(entry.reading.options, box=marks.box)))
        marks.open()

    def _correct_similar(self) -> None:
        self._reread(self._similar(), self.current.reading.options)

    def _reread(self, entries: Sequence[Entry], options: ReadOptions) -> None:
        def take(readings: list[Reading]) -> None:
            for entry, reading in zip(entries, readings, strict=True):
                entry.reading = reading
            propose_wells(self.entries, self._bench.project, self._bench.selection.well)
            take_back_matched(self.entries, self._bench.project)

        files = [entry.reading for entry in entries]
        title = trn("Read {count:,} file again", "Read {count:,} files again", len(files))
        self._rereading = self._bench.jobs.start(title, partial(read_again, files, options), take)
        self._show_tally()

    def _job_ended(self, job: Job) -> None:
        if job is self._rereading:
            self._rereading = None
            self._refresh()

    def _stop_reading(self) -> None:
        job, self._rereading = self._rereading, None
        if job:
            self._bench.jobs.cancel(job)


def is_correctable(entry: Entry) -> bool:
    reading = entry.reading
    return entry.ready or bool(reading.meanings or reading.photos) or isinstance(reading.problem, Question)


def _names(reading: Reading) -> list[tuple[str, ...]]:
    return [meaning.sheet.table.names for meaning in reading.meanings]
