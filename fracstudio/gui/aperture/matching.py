"""The Core depths panel: drag samples onto the log, or accept the suggested shifts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSplitter, QVBoxLayout, QWidget

from fracstudio.analyses.aperture import depth_match
from fracstudio.analyses.aperture.logs import usable_curves
from fracstudio.analyses.aperture.samples import properties, sample_tables
from fracstudio.analyses.settings import Spec
from fracstudio.gui.aperture.comparison import Comparison
from fracstudio.gui.aperture.overlay import overlay
from fracstudio.gui.aperture.run_table import RunTable
from fracstudio.gui.widgets import NarrowBox, button, fill_box, label, show_text, tip
from fracstudio.gui.workbench import Workbench
from fracstudio.lengths import shown_factor
from fracstudio.messages import tr
from fracstudio.model.given_names import name_title
from fracstudio.model.logs import Samples
from fracstudio.model.table import Table
from fracstudio.plots import theme
from fracstudio.plots.chart import chart_plot
from fracstudio.plots.tracks.view import TrackView

NOW, SUGGESTED = "now", "suggested"
TRACK_TITLES = {NOW: tr("Now"), SUGGESTED: tr("Suggested")}
ONE_RUN, WHOLE_CORE = "run", "core"
MOVES = {ONE_RUN: tr("one run"), WHOLE_CORE: tr("the whole core")}
SHIFT = Spec(tr("The shift"), "", low=-1000, high=1000, type=float)


class MatchingPanel(QWidget):
    """Every move is one undoable edit of the well."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._shown: Comparison | None = None
        self.tables, self.columns, self.curves, self.moves = (self._box() for _ in range(4))
        for key, title in MOVES.items():
            self.moves.addItem(title, key)
        self.view, self.runs, self._chart = TrackView(), RunTable(), pg.GraphicsLayoutWidget()
        self.view.viewport().setCursor(Qt.CursorShape.SizeVerCursor)
        self.warning = label(tone="warning")
        self.accept_all = button(tr("Accept all"), partial(self._accept, every=True), primary=True)
        self.accept_run = button(tr("Accept run"), partial(self._accept, every=False))
        self.reset = button(tr("Reset"), self._reset)
        self.accept_all.setToolTip(tip(tr("Move every run to its suggested shift")))
        self.accept_run.setToolTip(tip(tr("Move the selected run to its suggested shift")))
        self.reset.setToolTip(tip(tr("Put every sample back at its original depth")))
        self._lay_out()
        changes = bench.selection.changed, bench.theme_changed, bench.units_changed
        bench.docks.all["core_depths"].follow(self.refresh, *changes)
        self.view.hovered.connect(bench.status)
        self.view.clicked.connect(self._pick_run)
        self.view.dragging.connect(partial(self._drag, done=False))
        self.view.dragged.connect(partial(self._drag, done=True))
        self.runs.itemSelectionChanged.connect(self._go_to_run)
        self.runs.typed.connect(lambda row, text: bench.attempt(partial(self._type_shift, row, text)))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._chart.setVisible(self.height() > 32 * self.fontMetrics().height())

    def refresh(self) -> None:
        earlier, self._shown = self._shown, self._comparison()
        self.setEnabled(self._shown is not None)
        self.view.setVisible(self._shown is not None)
        if (shown := self._shown) is None:
            self.runs.setRowCount(0)
            self._chart.clear()
            self.warning.setText(tr("Select a well that has both logs and samples."))
            self.warning.show()
            return
        suggestion, warning = shown.advice
        show_text(self.warning, warning)
        self.accept_all.setEnabled(suggestion is not None and not np.allclose(suggestion.shifts, shown.shifts))
        self.accept_run.setEnabled(suggestion is not None)
        self.reset.setEnabled(any(shown.shifts))
        self._show_samples(shown, shown.samples)
        if not earlier or (earlier.well.id, earlier.samples.name) != (shown.well.id, shown.samples.name):
            self._select(0)
            self._go_to_run()
        self._show_run()

    def _box(self) -> QComboBox:
        box = NarrowBox()
        box.activated.connect(self.refresh)
        return box

    def _lay_out(self) -> None:
        bar, buttons, side, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(), QVBoxLayout(self)
        words = [label(text, wrap=False) for text in (tr("Samples"), tr("Log"), tr("Dragging moves"))]
        for widget in (self.tables, words[0], self.columns, words[1], self.curves, words[2], self.moves):
            bar.addWidget(widget)
        self.moves.setMinimumContentsLength(len(MOVES[WHOLE_CORE]) - 3)
        self.tables.setMinimumContentsLength(10)
        bar.addStretch()
        for each in (self.reset, self.accept_run, self.accept_all):
            buttons.addWidget(each)
        side.setContentsMargins(4, 0, 0, 0)
        side.addWidget(self.runs, 1)
        side.addWidget(self._chart, 1)
        side.addWidget(self.warning)
        side.addLayout(buttons)
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.view)
        splitter.addWidget(holder := QWidget())
        holder.setLayout(side)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([400, 23 * self.fontMetrics().height()])
        column.setContentsMargins(4, 4, 4, 4)
        column.addLayout(bar)
        column.addWidget(splitter, 1)

    def _comparison(self) -> Comparison | None:
        """What the boxes name, or the usual choice where this well has no such thing."""
        well = self._bench.selection.well
        tables = {each.name: each for each in sample_tables(well) if properties(each)} if well else {}
        if not (well and tables and usable_curves(well)):
            return None
        samples = tables[_offer(self.tables, list(tables), next(iter(tables)))]
        self.tables.setVisible(len(tables) > 1)
        column, curve = depth_match.usual_pair(well, samples)
        column = samples.table[_offer(self.columns, [each.name for each in properties(samples)], column.name)]
        curve = well.curve(_offer(self.curves, [each.name for each in usable_curves(well)], curve.name))
        return self._shown if (new := Comparison(well, samples, column, curve)) == self._shown else new

    def _show_samples(self, shown: Comparison, samples: Samples) -> None:
        """`samples` are the well's own, or those of a drag that is not finished."""
        suggestion, versions = shown.advice[0], {NOW: samples}
        if suggestion:
            versions[SUGGESTED] = shown.moved(dict(enumerate(suggestion.shifts)))
        drawn = tuple(replace(each, name=name, table=Table((shown.column,))) for name, each in versions.items())
        sign = suggestion.sign if suggestion else 1
        layout = overlay(samples, shown.column, shown.curve, sign, {name: TRACK_TITLES[name] for name in versions})
        self.view.show_well(self._bench.project, replace(shown.well, samples=drawn), layout)
        shifts = [depth_match.shift_of(samples, run) for run in shown.runs]
        agreement = [sign * r for r in depth_match.agreement(samples, shown.column, shown.curve, shown.runs)]
        self.runs.show_runs(shown.runs, shifts, agreement, suggestion, shown.well.depth_unit)

    @property
    def _row(self) -> int:
        return max(self.runs.currentRow(), 0)

    def _select(self, row: int) -> None:
        self.runs.blockSignals(True)
        self.runs.selectRow(row)
        self.runs.blockSignals(False)

    def _pick_run(self, depth: float) -> None:
        if self._shown:
            self._select(self._shown.run_at(depth))
            self._show_run()

    def _go_to_run(self) -> None:
        if shown := self._shown:
            top, base = shown.span(self._row)
            margin = max(0.1 * (base - top), 2)
            self.view.show_depths(top - margin, base + margin)
            self._show_run()

    def _show_run(self) -> None:
        """Mark the selected run's ends, and chart how well it agrees with the log at each shift."""
        self._chart.clear()
        self._chart.setBackground(theme.current().background)
        if not (shown := self._shown):
            return
        self.view.highlight([(end, end) for end in shown.span(self._row)] if len(shown.runs) > 1 else [])
        if chart := shown.chart(self._row):
            self._chart.addItem(chart_plot(chart, theme.current()))

    def _drag(self, start: float, end: float, done: bool) -> None:
        if not (shown := self._shown):
            return
        self._select(row := shown.run_at(start))
        rows = range(len(shown.runs)) if self.moves.currentData() == WHOLE_CORE else [row]
        now = shown.shifts
        shifts = {each: round(now[each] + end - start, 2) for each in rows}
        if done:
            self._move(shifts)
        else:
            self._show_samples(shown, shown.moved(shifts))

    def _type_shift(self, row: int, text: str) -> None:
        try:
            if self._shown:
                self._move({row: SHIFT.parse(text) / shown_factor(self._shown.well.depth_unit)})
        finally:
            self.refresh()

    def _accept(self, every: bool) -> None:
        if self._shown and (suggestion := self._shown.advice[0]):
            self._move({row: shift for row, shift in enumerate(suggestion.shifts) if every or row == self._row})

    def _reset(self) -> None:
        if self._shown:
            self._move(dict.fromkeys(range(len(self._shown.runs)), 0.0))

    def _move(self, shifts: dict[int, float]) -> None:
        if (shown := self._shown) and not np.array_equal((moved := shown.moved(shifts)).depth, shown.samples.depth):
            self._bench.document.edit(tr("Shift the samples"), shown.well.with_samples(moved))
        else:
            self.refresh()


def _offer(box: QComboBox, names: Sequence[str], usual: str) -> str:
    """Fill the box. Its choice stands as long as the names are the same."""
    is_same = [box.itemData(row) for row in range(box.count())] == list(names)
    fill_box(box, {name: name_title(name) for name in names}, None if is_same else usual)
    return str(box.currentData())
