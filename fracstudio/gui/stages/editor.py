"""The list of a catalog's stages, with the selected one's fields. Each change is an edit of its own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QLineEdit, QVBoxLayout
from shiboken6 import isValid

from fracstudio.analyses import stage_edits
from fracstudio.analyses.pump_curves import ClockDoubt, clock_doubt, pumped_stages
from fracstudio.errors import InputError
from fracstudio.formats.options import LARGEST_OFFSET
from fracstudio.formatting import moment, parse_moment
from fracstudio.gui.number_field import NumberField
from fracstudio.gui.table_view import TableView
from fracstudio.gui.widgets import button, label, show_text, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.messages import shortened, tr
from fracstudio.model.catalog import Catalog, Stage
from fracstudio.model.table import Column, Table

TITLES = {
    "well": tr("Well"),
    "number": tr("Stage"),
    "start": tr("Start"),
    "end": tr("End"),
    "top": tr("Top perforation"),
    "base": tr("Bottom perforation"),
}
DEEPEST = 30_000

JOB = "stage edit"


class StageEditor(QDialog):
    def __init__(self, bench: Workbench, catalog: Catalog) -> None:
        super().__init__(bench)
        self._bench, self._catalog = bench, catalog
        self.setWindowTitle(tr("Stages of {catalog}", catalog=shortened(catalog.name)))
        self.addActions([bench.commands["undo"], bench.commands["redo"]])
        self.list = TableView(bench)
        self.list.setSortingEnabled(False)
        self.list.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.texts = {name: QLineEdit() for name in ("well", "number", "start", "end")}
        self.depths = {
            name: NumberField(unit="m", low=0, high=DEEPEST, blank=tr("unknown")) for name in ("top", "base")
        }
        self.offset = NumberField(0, unit="s", low=-LARGEST_OFFSET, high=LARGEST_OFFSET)
        self.offset.setToolTip(tip(tr("Added to the pumps' times. For pumps an hour ahead of the events, type -3600.")))
        self.problem = label(tone="warning")
        self.hint = label(tr("There are no stages yet. Import a table of them or pump curves, or press Add."), "muted")
        self.buttons = {
            key: button(title, partial(self._attempt, command))
            for key, title, command in (
                ("add", tr("Add"), self._add),
                ("join", tr("Join to the next"), self._join),
                ("remove", tr("Remove"), self._remove),
                ("find", tr("Find from the pumping"), self._find),
                ("close", tr("Close"), self.accept),
            )
        }
        self._lay_out()
        for name, text in self.texts.items():
            text.editingFinished.connect(partial(self._attempt, partial(self._typed, name)))
        for name, depth in self.depths.items():
            depth.edited.connect(lambda value, name=name: self._attempt(partial(self._change, **{name: value})))
        for field in (*self.depths.values(), self.offset):
            field.refused.connect(self._say)
        self.offset.edited.connect(self._set_offset)
        self.list.selectionModel().selectionChanged.connect(self._fill_fields)
        bench.document.changed.connect(self._follow)
        bench.document.replaced.connect(self.reject)
        self.finished.connect(self.deleteLater)
        self._fill(0)
        self._check_clock()

    def _lay_out(self) -> None:
        fields, clock, foot, column = QGridLayout(), QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        for place, (name, field) in enumerate((self.texts | self.depths).items()):
            is_time = name in ("start", "end")
            title = tr("{title} (UTC)", title=TITLES[name]) if is_time and self._catalog.dated else TITLES[name]
            fields.addWidget(label(title, "muted", wrap=False), 0, place)
            fields.addWidget(field, 1, place)
            fields.setColumnStretch(place, 3 if is_time else 2)
        clock.addWidget(label(tr("The pumps' clock offset"), wrap=False))
        clock.addWidget(self.offset)
        clock.addStretch(1)
        for key, each in self.buttons.items():
            each.setAutoDefault(False)
            foot.addStretch(int(key == "close"))
            foot.addWidget(each)
        column.addWidget(self.hint)
        column.addWidget(self.list, 1)
        column.addLayout(fields)
        column.addLayout(clock)
        column.addWidget(self.problem)
        column.addLayout(foot)
        em = self.fontMetrics().height()
        self.resize(min(66 * em, self._bench.width()), 32 * em)

    @property
    def _row(self) -> int:
        """The selected stage's position; -1 for none."""
        rows = self.list.selected_rows()
        return int(rows[0]) if len(rows) else -1

    def _follow(self) -> None:
        catalog, before = self._bench.project.find(self._catalog.id), self._catalog
        if not isinstance(catalog, Catalog):
            self.reject()
        elif catalog is not before:
            self._catalog = catalog
            self._fill(self._row)
            if catalog.pumping != before.pumping:
                self._check_clock()

    def _fill(self, row: int) -> None:
        catalog = self._catalog
        self.hint.setVisible(not catalog.stages)
        self.list.show_table(_as_table(catalog))
        self.list.selectRow(min(max(row, 0), len(catalog.stages) - 1))
        self.offset.set_value(catalog.pumping[0].offset if catalog.pumping else 0)
        self.offset.setEnabled(bool(catalog.pumping))
        self.buttons["find"].setEnabled(bool(catalog.pumping))
        self._fill_fields()

    def _fill_fields(self) -> None:
        stage = self._catalog.stages[self._row] if self._row >= 0 else None
        for name, text in self.texts.items():
            text.setText(_as_text(stage, name, self._catalog.dated) if stage else "")
        for name, depth in self.depths.items():
            depth.set_value(getattr(stage, name, None))
        for each in (*self.texts.values(), *self.depths.values(), self.buttons["join"], self.buttons["remove"]):
            each.setEnabled(stage is not None)
        self._say("")

    def _say(self, text: str) -> None:
        show_text(self.problem, text)

    def _attempt(self, command: Callable[[], object]) -> None:
        try:
            command()
        except InputError as error:
            self._say(error.message)

    def _typed(self, name: str) -> None:
        if self._row < 0:
            return
        stage, text, dated = self._catalog.stages[self._row], self.texts[name].text().strip(), self._catalog.dated
        if text == _as_text(stage, name, dated):
            return
        if name in ("well", "number"):
            well, number = (text, stage.number) if name == "well" else (stage.well, text)
            self._change(well=well, name=number)
        else:
            # Times that the user types are those of pumping, wherever the stage came from.
            time = parse_moment(text, dated) if text or name == "start" else None
            self._change(**{name: time}, from_events=False, from_pumping=False)

    def _change(self, **values: str | float | None) -> None:
        old = self._catalog.stages[self._row]
        new = replace(old, **values)  # type: ignore[arg-type]
        self._edit(tr("Change stage {name}", name=old.name), stage_edits.with_edits(self._catalog, {old: new}), new)

    def _edit(self, title: str, catalog: Catalog, selected: Stage | None = None) -> None:
        self._bench.document.edit(title, catalog)
        for row, stage in enumerate(catalog.stages):
            if selected and (stage.well, stage.number) == (selected.well, selected.number):
                self.list.selectRow(row)

    def _add(self) -> None:
        stage = stage_edits.next_stage(self._catalog, self._catalog.stages[self._row] if self._row >= 0 else None)
        self._edit(tr("Add a stage"), stage_edits.with_edits(self._catalog, {}, [stage]), stage)
        self.texts["start"].setFocus()

    def _join(self) -> None:
        self._edit(tr("Join two stages"), stage_edits.joined_to_next(self._catalog, self._catalog.stages[self._row]))

    def _remove(self) -> None:
        stage = self._catalog.stages[self._row]
        self._edit(tr("Remove stage {name}", name=stage.name), stage_edits.with_edits(self._catalog, {stage: None}))

    def _find(self) -> None:
        self._in_background(tr("Find stages from the pumping"), stage_edits.found_in_pumping)

    def _set_offset(self, seconds: float) -> None:
        self._in_background(tr("Set the pumps' clock"), partial(stage_edits.with_clock_offset, offset=seconds))

    def _in_background(self, title: str, change: Callable[[Catalog], Catalog]) -> None:
        """These go through every pump row and event. Whatever else is edited meanwhile survives."""
        bench, before = self._bench, self._catalog

        def done(after: Catalog) -> None:
            now = bench.project.catalog(before.id)
            if now.stages != before.stages:
                raise InputError(tr("The stages were edited meanwhile. Do it again."))
            bench.document.edit(title, replace(now, stages=after.stages, pumping=after.pumping))

        bench.jobs.cancel_earlier(JOB)
        bench.jobs.start(title, lambda _progress: change(before), done, key=JOB)

    def _check_clock(self) -> None:
        catalog = self._catalog

        def done(doubt: ClockDoubt | None) -> None:
            if doubt and isValid(self) and self._catalog.pumping == catalog.pumping:
                self._say(doubt.text)

        if catalog.pumping:
            title = tr("Compare the clocks")
            self._bench.jobs.start(title, lambda _: clock_doubt(catalog, pumped_stages(catalog.pumping)), done)


def _as_text(stage: Stage, name: str, dated: bool) -> str:
    value = getattr(stage, name)
    return moment(value, dated) if name in ("start", "end") else value


def _source(stage: Stage) -> str:
    if stage.from_pumping:
        return tr("the pumping")
    if stage.from_events:
        return tr("its events")
    return tr("a table, or typed") if stage.edited else tr("a table")


def _as_table(catalog: Catalog) -> Table:
    stages = catalog.stages
    texts = (
        Column.titled(TITLES[name], np.array([_as_text(stage, name, catalog.dated) for stage in stages], object))
        for name in ("well", "number", "start", "end")
    )
    depths = (
        Column.titled(TITLES[name], np.array([getattr(stage, name) for stage in stages], float), "m")
        for name in ("top", "base")
    )
    sources = Column.titled(tr("Times from"), np.array(list(map(_source, stages)), object))
    return Table((*texts, *depths, sources), title=tr("Stages"))
