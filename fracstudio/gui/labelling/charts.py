"""The two small plots beside a question: where it falls among the answers, and whether to stop."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from fracstudio.analyses.lithology.labels import answer_rows
from fracstudio.analyses.lithology.summary import RECENT, lately
from fracstudio.analyses.matching import Measure
from fracstudio.gui.widgets import NarrowBox, label
from fracstudio.messages import tr
from fracstudio.model.lithology import Answer, RockClass
from fracstudio.plots import theme
from fracstudio.plots.axes import ValueAxis, round_step
from fracstudio.plots.pens import screen_pen, tinted

if TYPE_CHECKING:
    from fracstudio.analyses.lithology.labelling import DepthQuestion, Labelling

CLOUD = 1200
MOST_MARKS = 300
ENLARGED = 10
"""Changes are small, so they have a scale of their own."""
SYMBOLS = ("o", "s", "t1", "d", "t", "p", "star", "h")
FAVOURITES = ("gr", "density", "deep", "sonic", "neutron")
"""The families that the crossplot opens with, as far as the well has them."""


class SmallPlot(pg.PlotWidget):
    def __init__(self) -> None:
        self.axes = ValueAxis("bottom"), ValueAxis("left")
        super().__init__(axisItems={axis.orientation: axis for axis in self.axes}, enableMenu=False)
        self.plotItem.hideButtons()
        self.plotItem.layout.setContentsMargins(2, 8, 8, 2)
        self.setMouseEnabled(False, False)
        self.disableAutoRange()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(80)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.colors = theme.current()
        self.setBackground(self.colors.background)
        for axis in self.axes:
            axis.setPen(self.colors.muted)
            axis.setTextPen(self.colors.text)


class AnswerCrossplot(QWidget):
    """The well's samples in grey, the answers in their colours, and the question as a ring."""

    def __init__(self) -> None:
        super().__init__()
        self.plot, self.choices = SmallPlot(), (NarrowBox(0), NarrowBox(0))
        colors = self.plot.colors
        self._cloud = pg.ScatterPlotItem(pen=None, brush=tinted(colors.muted, 0.25), size=3)
        self._cloud.setCacheMode(self._cloud.CacheMode.DeviceCoordinateCache)
        self.marks = pg.ScatterPlotItem(pen=screen_pen(colors.text, 0.7), size=9)
        self.ring = pg.ScatterPlotItem(pen=screen_pen(colors.accent, 2.5), brush=None, size=18)
        for item in (self._cloud, self.marks, self.ring):
            self.plot.addItem(item)
        self._gap = label(tr("One of these has no value here."), "muted", wrap=False)
        self._labelling: Labelling | None = None
        self._shown: tuple[Sequence[Answer], Sequence[RockClass], DepthQuestion | None] = ((), (), None)
        self._points = np.empty((0, 2))
        self._brushes: dict[str, object] = {}
        self._chosen = ["", ""]
        """The user's own axes, which go along to any other well that has those curves."""
        row = QHBoxLayout()
        for widget in (self.choices[1], label(tr("against"), "muted"), self.choices[0]):
            row.addWidget(widget, isinstance(widget, QComboBox))
        for choice in self.choices:
            choice.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            choice.activated.connect(self._choose_axes)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(row)
        layout.addWidget(self.plot, 1)
        layout.addWidget(self._gap)

    def show_logs(self, labelling: Labelling) -> None:
        self._labelling, curves, self._shown = labelling, labelling.curves, ((), (), None)
        coverage = [curve.present.mean().round(1) for curve in curves]
        liking = [(*FAVOURITES, curve.family).index(curve.family) for curve in curves]
        best = sorted(range(len(curves)), key=lambda place: (-coverage[place], liking[place]))
        for way, choice in enumerate(self.choices):
            choice.clear()
            choice.addItems([curve.heading for curve in curves])
            choice.setCurrentIndex(best[way % len(best)])
            choice.setCurrentText(self._chosen[way])
        self._use_axes()

    def show_question(
        self, answers: Sequence[Answer], classes: Sequence[RockClass], question: DepthQuestion | None
    ) -> None:
        self._shown = answers, classes, question
        places = {rock.name: place for place, rock in enumerate(classes)}
        answers = [answer for answer in answers[-MOST_MARKS:] if answer.label in places]
        # pyqtgraph draws a symbol anew for each brush that it has not seen.
        brushes = [self._brushes.setdefault(rock.color, pg.mkBrush(rock.color)) for rock in classes]
        points, logged = self._places(answers)
        numbers = [places[answer.label] for answer in compress(answers, logged)]
        self.marks.setData(
            *points.T,
            brush=[brushes[number] for number in numbers],
            symbol=[SYMBOLS[number % len(SYMBOLS)] for number in numbers],
        )
        points, logged = self._places([Answer(question.top, question.base, "")] if question else [])
        self.ring.setData(*points.T)
        self._gap.setVisible(not logged.all())

    def _places(self, answers: Sequence[Answer]) -> tuple[np.ndarray, np.ndarray]:
        """The middles of the answers that have both curves, drawn in to the plot's edges, and which those are."""
        assert self._labelling
        points = self._points[answer_rows(self._labelling.depth, answers).sum(axis=1) // 2]
        logged = np.isfinite(points).all(axis=1)
        return points[logged].clip(*np.transpose(self.plot.viewRange())), logged

    def _choose_axes(self) -> None:
        self._chosen = [choice.currentText() for choice in self.choices]
        self._use_axes()

    def _use_axes(self) -> None:
        assert self._labelling
        curves = [self._labelling.curves[choice.currentIndex()] for choice in self.choices]
        self._points = np.column_stack([curve.at(self._labelling.depth).values for curve in curves]).astype(float)
        for values, curve, axis in zip(self._points.T, curves, self.plot.axes, strict=True):
            axis.logarithmic = Measure.of(curve).logarithmic
            values[:] = Measure.of(curve).to_scale(values)
        cloud = self._points[np.isfinite(self._points).all(axis=1) & self._labelling.learner.usable]
        self._cloud.setData(*cloud[:: 1 + len(cloud) // CLOUD].T)
        if len(cloud):
            x, y = np.quantile(cloud, [0.002, 0.998], axis=0).T
            self.plot.setRange(xRange=x, yRange=y, padding=0.06)
        self.plot.invertY(curves[1].family == "density")
        self.show_question(*self._shown)


class StoppingPlot(QWidget):
    """By question: how often the guess was right before the answer, and how much of the column the answer changed."""

    def __init__(self) -> None:
        super().__init__()
        self.plot, self._key = SmallPlot(), (label(wrap=False), label(wrap=False))
        colors = self.plot.colors
        self.changed = self.plot.plot(pen=None, fillLevel=0, brush=tinted(colors.warning, 0.45), stepMode="center")
        scale = self.plot.getAxis("right")
        scale.setTicks([[(ENLARGED * share, text) for share, text in ((0, "0"), (5, "5"), (10, "10+"))], []])
        scale.setPen(colors.muted)
        scale.setTextPen(colors.warning)
        self.plot.axes[1].setTextPen(colors.accent)
        self.plot.showAxis("right")
        self.right = self.plot.plot(pen=screen_pen(colors.accent, 2), antialias=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        for line, color in zip(self._key, (colors.accent, colors.warning), strict=True):
            line.setStyleSheet(f"color: {color}")
            layout.addWidget(line)
        layout.addWidget(self.plot, 1)

    def show_answers(self, answers: Sequence[Answer], planned: int) -> None:
        right, changed = lately(answers)
        self.right.setData(np.arange(1, len(right) + 1), right)
        self.changed.setData(np.arange(len(changed) + 1) + 0.5, (ENLARGED * changed).clip(max=100))
        last = max(planned, len(right), 5)
        self.plot.setRange(xRange=(0.5, last + 0.5), yRange=(0, 104), padding=0)
        step = max(round_step(last / 6), 1)
        self.plot.axes[0].setTicks([[(number, f"{number:g}") for number in np.arange(step, last + 1, step)], []])
        recent = min(len(right), RECENT)
        if recent:
            share, mean = right[-1], changed[-recent:].mean()
            self._key[0].setText(tr("━ Guess was right: {share:.0f}% of the last {count}", share=share, count=recent))
            self._key[1].setText(tr("▮ Column changed: {share:.1f}% per answer", share=mean))
        else:
            self._key[0].setText(tr("━ Guess was right (%)"))
            self._key[1].setText(tr("▮ Column changed (%)"))
