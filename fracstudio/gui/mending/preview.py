"""What a step would give, as pictures: a track with the curve before and after, and histograms for normalising."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from fracstudio.analyses.matching import Measure
from fracstudio.analyses.mending import recipe
from fracstudio.analyses.mending.normalising import Normalise
from fracstudio.analyses.mending.shifting import Shift
from fracstudio.analyses.mending.steps import Splice, Step
from fracstudio.analyses.running import Ran
from fracstudio.errors import InputError, explain
from fracstudio.messages import tr
from fracstudio.model.layout import Entry, Track
from fracstudio.model.logs import Curve
from fracstudio.model.project import Project
from fracstudio.model.well import Well
from fracstudio.plots import theme
from fracstudio.plots.histograms import Distribution, Histograms
from fracstudio.plots.tracks.contents import DEPTH
from fracstudio.plots.tracks.layout import PREVIEW, settled, well_layout
from fracstudio.progress import Progress

AFTER, BEFORE, OTHER = "#0072b2", "#d55e00", "#808080"
"""Okabe and Ito's blue and vermilion, which colour-blind users can tell apart."""
PREVIEW_WIDTH = 2.0
Work = Callable[[Sequence[Well], Progress], Ran]
log = logging.getLogger(__name__)


class Preview(NamedTuple):
    project: Project
    well: Well
    ran: Ran
    step: Step | None
    """With its automatic choices made. A formula has no step, and no curve before."""
    before: Curve | None
    after: Curve
    shown: Project
    """What the tracks draw."""


def preview_of(project: Project, well: Well, work: Work) -> Preview:
    ran = work([well], Progress())
    (after,), step, before, other = ran.results[0].all(Curve), None, None, None
    if after.mends:
        original, step = well.curve_by_id(after.mends), recipe.last_step(ran.results[0])
        before = recipe.latest(well, original)
        if isinstance(step, Shift | Splice) and (second := step.second_curve(well, original)):
            other = well.in_use(second)
    return Preview(project, well, ran, step, before, after, with_preview(project, well, after, before, other))


class Previewer(QObject):
    """Works previews out on a thread, so that a long log does not stall the window. Only the latest one is told of."""

    ready = Signal(object)
    refused = Signal(object)
    """With the cause."""
    _answered = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: Callable[[], Preview] | None = None
        self._thread: ThreadPoolExecutor | None = ThreadPoolExecutor(1, "preview")
        self._answered.connect(self._take, Qt.ConnectionType.QueuedConnection)

    def ask(self, question: Callable[[], Preview]) -> None:
        if self._thread:
            self._wanted = question
            self._thread.submit(self._work_out, question)

    def forget(self) -> None:
        self._wanted = None

    def shut_down(self) -> None:
        self.forget()
        if self._thread:
            self._thread.shutdown(cancel_futures=True)
        self._thread = None

    def _work_out(self, question: Callable[[], Preview]) -> None:
        if question is not self._wanted:
            return
        try:
            self._answered.emit(question, question())
        except Exception as error:
            if not isinstance(error, InputError):
                log.exception("The preview failed")
            self._answered.emit(question, error)

    def _take(self, question: Callable[[], Preview], answer: Preview | Exception) -> None:
        if question is not self._wanted:
            return
        self.forget()
        if isinstance(answer, Exception):
            self.refused.emit(explain(answer))
        else:
            self.ready.emit(answer)


def with_preview(project: Project, well: Well, after: Curve, before: Curve | None, other: Curve | None) -> Project:
    """The project as it is, with one more track beside the depths. `other` is a reference or a second run."""
    titles = (
        (tr("{curve} after", curve=before.name), tr("{curve} before", curve=before.name))
        if before
        else (after.name, "")
    )
    drawn = zip((after, before, other), (*titles, other.name if other else ""), (AFTER, BEFORE, OTHER), strict=True)
    layout, curves, entries = well_layout(project, well), [], []
    # The scale that the user has given the curve holds here too.
    own = (each for track in layout for each in track.entries if before and each.key == ("curve", "", before.id))
    like = next(own, Entry("curve"))
    for curve, name, color in drawn:
        if curve:
            curves.append(Curve(name, curve.values, curve.unit, family=curve.family, depth=curve.depth, id=color))
            entries.append(replace(like, name=color, color=color, dashed=False, fill="none"))
    place = next((n + 1 for n, track in enumerate(layout) if any(e.key == DEPTH.key for e in track.entries)), 0)
    track = Track(tr("Preview"), tuple(entries), PREVIEW_WIDTH, key=PREVIEW)
    shown = replace(well, curves=(*well.curves, *curves))
    return project.with_subject(settled(project, shown, (*layout[:place], track, *layout[place:])))


class BeforeAndAfter(QWidget):
    """The zone's values against the key well's, on one scale."""

    def __init__(self) -> None:
        super().__init__()
        self.plots: tuple[Histograms, ...] = ()

    def _lay_out(self) -> None:
        """On first use: only normalising needs the plots, and the panel opens sooner without them."""
        self.plots = Histograms(), Histograms()
        self._views = [pg.PlotWidget(plotItem=plot) for plot in self.plots]
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        for view in self._views:
            view.setFixedHeight(8 * self.fontMetrics().height())
            column.addWidget(view)
        self.plots[1].setXLink(self.plots[0])

    def compare(self, field: Project, well: Well, step: Normalise, before: Curve, after: Curve) -> None:
        if not self.plots:
            self._lay_out()
        key, theirs, colors = step.key_in(field), step.key_like(field, before), theme.current()
        wanted = Distribution("", theirs.values[step.in_zone(field, key, theirs)], OTHER, bold=True)
        rows, logarithmic = step.in_zone(field, well, before), Measure.of(before).logarithmic
        titles = tr("After; {well} in grey", well=key.name), tr("Before; {well} in grey", well=key.name)
        # The one before comes last: its range is the wider, and both take it.
        for view, title, curve, color in zip(self._views[::-1], titles, (after, before), (AFTER, BEFORE), strict=True):
            view.setBackground(colors.background)
            plot = view.getPlotItem()
            plot.show_series([wanted, Distribution("", curve.values[rows], color)], title, colors, logarithmic)
            plot.getAxis("left").setLabel("%", color=colors.text)
