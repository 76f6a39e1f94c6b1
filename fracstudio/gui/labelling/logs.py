"""The logs around a question, beside the whole well's column."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QHBoxLayout, QWidget

from fracstudio.analyses.lithology.labels import COLUMN_NAME, KEY, TITLE, column_of, descriptions
from fracstudio.messages import tr
from fracstudio.model.layout import Entry, Layout, Track
from fracstudio.model.logs import Curve, usual_step
from fracstudio.model.project import Project
from fracstudio.model.results import ClassLog, Result
from fracstudio.model.well import Well
from fracstudio.plots.tracks.canvas import Canvas
from fracstudio.plots.tracks.contents import ANSWERS
from fracstudio.plots.tracks.layout import DEPTH_TRACK, usual_layout
from fracstudio.plots.tracks.scales import bulk, fitted
from fracstudio.plots.tracks.view import TrackView

if TYPE_CHECKING:
    from fracstudio.analyses.lithology.labelling import DepthQuestion, Labelling

SPAN = 20.0
"""Metres of the well around the first question. After that the user's zoom is kept."""
MOST_POINTERS = 200
"""Beside the whole well, more answers than this would be one solid bar."""
PREDICTED = (Entry("classes", COLUMN_NAME), ANSWERS)
CONFIDENCE = Track("", (Entry("confidence", COLUMN_NAME),), 0.55)


class QuestionTracks(TrackView):
    """The bed is tinted, and a line crosses it at the asked depth."""

    asked: float | None = None

    def paint_overlay(self, canvas: Canvas) -> None:
        super().paint_overlay(canvas)
        if self.asked is not None:
            y = round(float(canvas.window.y(self.asked)))
            canvas.painter.setPen(QPen(QColor(canvas.theme.warning), 2))
            canvas.painter.drawLine(0, y, round(canvas.width), y)


class QuestionLogs(QWidget):
    picked = Signal(float, float)
    """The top and base of a drag; after a click they are equal."""

    def __init__(self) -> None:
        super().__init__()
        self.near, self.whole = QuestionTracks(), QuestionTracks()
        self.whole.setFixedWidth(190)
        self.whole.setViewportMargins(0, 0, 0, 0)
        self.whole.overview.hide()
        self._layout: Layout = ()
        self._first_log = Track()
        self._whole_layout: Layout = (
            replace(DEPTH_TRACK, width=0.6),
            Track(tr("Whole well"), PREDICTED),
            replace(CONFIDENCE, width=1),
        )
        self._half_step = self._span = 0.0
        self._fitted: float | None = None
        """The span that the last question was shown with. Any other is the user's own zoom."""
        self._zoom, self._metre = 0.0, 1.0
        """That zoom in metres, so that it goes along from well to well, and a metre in this well's unit."""
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for view in (self.near, self.whole):
            view.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            view.clicked.connect(lambda depth: self.picked.emit(depth, depth))
            view.dragged.connect(lambda *ends: self.picked.emit(*sorted(ends)))
            row.addWidget(view)

    def show_logs(self, project: Project, well: Well, labelling: Labelling) -> None:
        bare = Well(
            well.name, depth_unit=well.depth_unit, curves=tuple(replace(c, result="") for c in labelling.curves)
        )
        curves = usual_layout(project, bare, [curve.name for curve in labelling.curves])
        described = (
            Entry("curve", d.id) if isinstance(d, Curve) else Entry("intervals", d.name) for d in descriptions(well)
        )
        self._layout = (
            *(_closely_scaled(track, bare) for track in curves),
            *(Track(tr("Described"), (entry,), 0.7) for entry in described),
            Track(tr("Predicted"), PREDICTED, 0.7),
            CONFIDENCE,
        )
        self._first_log = Track(tr("Whole well"), curves[0].entries[:1], 2)
        self._half_step = usual_step(well.depth) / 2
        self._note_zoom()
        self._fitted, self._metre = None, well.from_metres(1.0)
        self._span = self._zoom * self._metre if self._zoom else max(SPAN * self._metre, 80 * self._half_step)

    def show_well(self, project: Project, well: Well) -> None:
        whole = self._whole_layout
        if not column_of(well):  # an empty column keeps its tracks in place, and a log stands in for it
            whole = (whole[0], self._first_log)
            nothing = np.full(len(well.depth), np.nan)
            empty = ClassLog(COLUMN_NAME, well.depth, np.full(len(nothing), -1), (), nothing, TITLE)
            well = well.with_result(Result(TITLE, well.id, (empty,), key=KEY))
        self.near.show_well(project, well, self._layout)
        self.whole.show_well(project, replace(well, tops=(), answers=well.answers[-MOST_POINTERS:]), whole)

    def show_question(self, question: DepthQuestion | None) -> None:
        """The view moves to the learner's questions, and to any depth out of sight. A thick bed widens it."""
        top, base = self.near.depths
        for view in (self.near, self.whole):
            view.asked = question.top if question and question.top == question.base else None
            view.highlight([(question.bed[0] - self._half_step, question.bed[1] + self._half_step)] if question else [])
        if question and (question.asked or self._fitted is None or question.base < top or question.top > base):
            self._note_zoom()
            middle = (question.top + question.base) / 2
            reach = np.clip(1.2 * np.abs(np.subtract(question.bed, middle)).max(), self._span / 2, 2 * self._span)
            self.near.show_depths(middle - reach, middle + reach)
            self._fitted = float(np.ptp(self.near.depths))

    def _note_zoom(self) -> None:
        shown = float(np.ptp(self.near.depths))
        if self._fitted and not np.isclose(shown, self._fitted):
            self._span, self._zoom = shown, shown / self._metre


def _closely_scaled(track: Track, well: Well) -> Track:
    """Resistivity on no more decades than it needs: on the usual four, beds that differ twofold look alike."""
    curves = [next((curve for curve in well.curves if curve.id == entry.name), None) for entry in track.entries]
    logged = [curve for curve in curves if curve and curve.kind.logarithmic]
    if len(logged) < len(curves) or len({curve.unit for curve in logged}) != 1:
        return track
    scale = fitted(np.concatenate([bulk(curve, 0.002, positive=True) for curve in logged]), logarithmic=True)
    entries = (replace(entry, scale=(scale.left, scale.right), unit=logged[0].unit) for entry in track.entries)
    return replace(track, entries=tuple(entries))
